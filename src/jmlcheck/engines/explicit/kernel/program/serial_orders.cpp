#include "program/serial_orders.hpp"

#include <cstring>
#include <stdexcept>

namespace jmlcheck {
namespace {

constexpr u32 kCallBits = 27;

u32 pending_of(u32 thread, u32 call) { return thread << kCallBits | call; }
u32 thread_of(u32 pending) { return pending >> kCallBits; }
u32 call_of(u32 pending) { return pending & ((1u << kCallBits) - 1); }

// The serial runs do not tell the anonymous clients apart.
u32 label_of(u32 pending) {
    return pending_of(std::min(thread_of(pending), kAnonymous), call_of(pending));
}

template <class T>
void sort_distinct(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

SerialOrders::View::View(Blob words) {
    const auto* halves = reinterpret_cast<const Half*>(words.data());
    width = halves[0];
    size = halves[1];
    pending = halves + 2;
    orders = pending + width - 1;
}

u32 SerialOrders::View::column_of(u32 thread) const {
    for (u32 column = 1; column < width; ++column)
        if (thread_of(pending[column - 1]) == thread) return column;
    throw std::logic_error("a call ended that had not begun");
}

SerialOrders::SerialOrders(std::vector<Edge> edges, std::vector<bool> compared)
    : compared_(std::move(compared)) {
    std::ranges::sort(edges, {}, [](const Edge& edge) {
        return std::pair(edge.source, pending_of(edge.thread, edge.call));
    });
    for (const Edge& edge : edges) {
        first_step_.resize(edge.source + 1, static_cast<u32>(steps_.size()));
        const bool counts = edge.result == kWaits || is_compared(edge.call);
        steps_.push_back(
            {pending_of(edge.thread, edge.call), counts ? edge.result : 0, edge.target});
    }
    first_step_.push_back(static_cast<u32>(steps_.size()));
    std::vector<Order> first(1);
    first_ = intern({}, first);
}

std::span<const SerialOrders::Step> SerialOrders::steps(u32 node, u32 pending) const {
    if (node + 1 >= first_step_.size()) return {};
    const std::span all(steps_.data() + first_step_[node], steps_.data() + first_step_[node + 1]);
    return std::ranges::equal_range(all, label_of(pending), {}, &Step::label);
}

u32 SerialOrders::advance(u32 history, Word word) {
    const ClientEvent event(word);
    if (event.happening == Happening::Begins) return begin(history, event.thread, event.number);
    return end(history, event.thread,
               is_compared(pending_call(history, event.thread)) ? event.number : 0);
}

u32 SerialOrders::end_anyhow(u32 history, u32 thread) { return end(history, thread, {}); }

u32 SerialOrders::begin(u32 history, u32 thread, u32 call) {
    const View before(blob(history));
    if (before.width > kMostClients) throw std::logic_error("too many calls are pending");
    thread_local std::vector<u32> pending;
    thread_local std::vector<Order> orders, newest, next;
    pending.assign(before.pending, before.orders);
    const auto place = std::ranges::lower_bound(pending, pending_of(thread, call));
    const auto column = static_cast<u32>(place - pending.begin()) + 1;
    pending.insert(place, pending_of(thread, call));

    const auto take = [&](Order order, u32 which) {
        for (const Step& step : steps(order[0], pending[which - 1])) {
            if (step.result == kWaits) continue;
            order[0] = step.target;
            order[which] = step.result + 1;
            next.push_back(order);
        }
    };
    orders.assign(before.size, {});
    next.clear();
    for (u32 index = 0; index < before.size; ++index) {
        for (u32 at = 0; at < before.width; ++at)
            orders[index][at + (at >= column)] = before.order(index)[at];
        take(orders[index], column);
    }
    // The old orders have taken the other calls in every way, but not after the new one.
    while (!next.empty()) {
        sort_distinct(next);
        orders.insert(orders.end(), next.begin(), next.end());
        newest.swap(next);
        next.clear();
        for (const Order& order : newest)
            for (u32 which = 1; which <= pending.size(); ++which)
                if (order[which] == 0) take(order, which);
    }
    return intern(pending, orders);
}

u32 SerialOrders::end(u32 history, u32 thread, std::optional<u32> result) {
    const View before(blob(history));
    const u32 column = before.column_of(thread);
    thread_local std::vector<u32> pending;
    thread_local std::vector<Order> orders;
    pending.assign(before.pending, before.orders);
    pending.erase(pending.begin() + column - 1);
    orders.clear();
    for (u32 index = 0; index < before.size; ++index) {
        const Half* old = before.order(index);
        if (result ? old[column] != *result + 1 : old[column] == 0) continue;
        Order& order = orders.emplace_back();
        for (u32 at = 0; at + 1 < before.width; ++at) order[at] = old[at + (at >= column)];
    }
    return intern(pending, orders);
}

u32 SerialOrders::intern(std::span<const u32> pending, std::vector<Order>& orders) {
    sort_distinct(orders);
    const auto width = static_cast<u32>(pending.size() + 1);
    thread_local std::vector<u32> halves;
    thread_local std::vector<Word> words;
    halves.assign({width, static_cast<u32>(orders.size())});
    halves.insert(halves.end(), pending.begin(), pending.end());
    for (const Order& order : orders)
        halves.insert(halves.end(), order.data(), order.data() + width);
    words.assign((halves.size() + 1) / 2, 0);
    std::memcpy(words.data(), halves.data(), halves.size() * sizeof(u32));
    const u32 id = histories.intern(words);
    return id == first_ ? 0 : id;
}

bool SerialOrders::includes(u32 history, u32 other) const {
    const View whole(blob(history)), part(blob(other));
    if (part.size > whole.size ||
        !std::equal(whole.pending, whole.orders, part.pending, part.orders))
        return false;
    u32 found = 0;
    for (u32 index = 0; index < whole.size && found < part.size; ++index)
        found += std::equal(whole.order(index), whole.order(index + 1), part.order(found));
    return found == part.size;
}

u32 SerialOrders::pending_call(u32 history, u32 thread) const {
    const View view(blob(history));
    return call_of(view.pending[view.column_of(thread) - 1]);
}

std::vector<u32> SerialOrders::results(u32 history, u32 thread) const {
    const View view(blob(history));
    std::vector<u32> found;
    for (u32 index = 0; index < view.size; ++index)
        if (const u32 taken = view.order(index)[view.column_of(thread)]) found.push_back(taken - 1);
    sort_distinct(found);
    return found;
}

bool SerialOrders::leaves_all_waiting(u32 history) const {
    const View view(blob(history));
    return std::all_of(view.pending, view.orders, [&](u32 pending) {
        for (u32 index = 0; index < view.size; ++index) {
            const Half* order = view.order(index);
            if (std::count(order + 1, order + view.width, 0u) + 1 == view.width &&
                std::ranges::count(steps(order[0], pending), kWaits, &Step::result) > 0)
                return true;
        }
        return false;
    });
}

}  // namespace jmlcheck
