// The kernel's Python interface. _kernel.pyi describes it.
#include <cstring>

#include "python/from_python.hpp"
#include "search/shrink.hpp"
#include "trace/walk.hpp"

using namespace jmlcheck;

namespace {

template <class T>
std::vector<T> unpack(const nb::bytes& bytes) {
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
}

nb::dict shared_numbers() {
    nb::dict groups;
#define MEMBER(name, value) members[#name] = value;
#define GROUP(name, list)                     \
    {                                         \
        nb::dict members;                     \
        list(MEMBER) groups[#name] = members; \
    }
    JMLCHECK_SHARED_ENUMS(GROUP)
#undef GROUP
#undef MEMBER
    nb::dict others;
    others["Guard"] = 1 << kGuardShift;
    others["Spurious"] = kSpurious;
    others["MostClients"] = kMostClients;
    others["Anonymous"] = kAnonymous;
    others["Assumed"] = kAssumed;
    others["OfCaller"] = kOfCaller;
    groups["Other"] = others;
    return groups;
}

class Kernel final : Loader {
public:
    u32 add_type(u32 flags, bool is_array, u32 element, std::vector<u32> supertypes,
                 const std::vector<std::pair<u32, u32>>& fields) {
        Type& type = *program_.types.emplace_back(std::make_unique<Type>());
        type.flags = flags;
        type.is_array = is_array;
        type.element = element;
        type.supertypes = std::move(supertypes);
        for (const auto& [id, field_flags] : fields) {
            if ((field_flags & Field::Reference) != 0)
                type.reference_slots.push_back(static_cast<u32>(type.fields.size()));
            type.fields.push_back({id, field_flags});
        }
        return static_cast<u32>(program_.types.size() - 1);
    }

    Ref add_constant(u32 type, const std::vector<i64>& slots, std::optional<u32> denotes) {
        const Ref ref = program_.allocate_base(type, static_cast<u32>(slots.size()));
        std::ranges::copy(slots, program_.base.edit(ref & ~kBase).slots());
        if (denotes) program_.mirrored[ref] = *denotes;
        return ref;
    }

    u32 add_contract(u32 entry, u32 exit, u32 resumed, u32 at_rest, u32 goes_on, bool after_lock,
                     bool constructs, bool is_fixed, bool writes, bool looks_back) {
        program_.contracts.push_back({entry, exit, resumed, at_rest, goes_on, after_lock,
                                      constructs, is_fixed, writes, looks_back});
        return static_cast<u32>(program_.contracts.size() - 1);
    }

    u32 declare_function() {
        const auto id = static_cast<u32>(program_.functions.size());
        program_.functions.emplace_back(std::make_unique<Function>())->id = id;
        return id;
    }

    void define_function(u32 id, u32 flags, const nb::bytes& registers, const nb::bytes& code,
                         const nb::bytes& lists, const nb::bytes& handlers, const nb::bytes& live) {
        Function& function = *program_.functions.at(id);
        function.flags = flags;
        program_.has_indivisible |= (flags & Function::Indivisible) != 0;
        function.registers = unpack<Kind>(registers);
        for (const auto& [op, site, dst, a, b, c, operand] : unpack<std::array<i64, 7>>(code))
            function.code.push_back({static_cast<Op>(op), static_cast<Site>(site),
                                     static_cast<u32>(dst), static_cast<u32>(a),
                                     static_cast<u32>(b), static_cast<u32>(c), operand});
        function.lists = unpack<u32>(lists);
        function.handlers = unpack<Handler>(handlers);
        function.live = unpack<u64>(live);
        function.loaded = true;
    }

    void unload_function(u32 id) { *program_.functions.at(id) = {.id = id}; }

    void set_volatile(u32 field, bool is_volatile) {
        for (const auto& type : program_.types)
            for (Field& each : type->fields)
                if (each.id == field)
                    each.flags = (each.flags & ~Field::Volatile) | Field::Volatile * is_volatile;
    }

    void save_knowledge() { saved_ = known_; }
    void restore_knowledge() { known_.return_to(saved_); }

    std::vector<i64> heap_summary(u32 id) const {
        const auto words = program_.heap_summaries[id];
        return {words.begin(), words.end()};
    }

    void set_runtime(u32 main, u32 thread, u32 fault, u32 thread_type, u32 interrupt_slot,
                     bool is_model, bool has_set_up) {
        program_.has_set_up = has_set_up;
        program_.is_model = is_model;
        program_.main_function = main;
        program_.thread_function = thread;
        program_.fault_function = fault;
        program_.thread_type = thread_type;
        program_.interrupt_slot = interrupt_slot;
    }

    void set_properties(const nb::dict& tables) { program_.properties = properties_from(tables); }

    u32 add_operation(std::vector<bool> opens) {
        program_.operations.opens.push_back(std::move(opens));
        return static_cast<u32>(program_.operations.opens.size() - 1);
    }

    nb::dict search(nb::handle loader, const Settings& settings, const nb::callable& watch,
                    nb::handle follower, nb::handle hooks) {
        loader_ = loader;
        PythonModules modules(hooks);
        Context context{program_, modules.added_to(settings), known_};
        const auto tell = [&](const Figures& figures) { call(watch, to_python(figures)); };
        SavedSchedule schedule;
        if (!follower.is_none())
            schedule = {nb::cast<std::vector<u32>>(follower.attr("actors")),
                        [&](u32 position, const std::vector<Event>& events) {
                            return nb::cast<i64>(
                                call(follower.attr("advance"), position, to_python(events)));
                        }};
        Findings found = Search(context, tell, follower.is_none() ? nullptr : &schedule).run();
        try {
            if (settings.shrinks && found.limit != Limit::Interrupt)
                shrink(context, found.violations, [&] { tell(found.figures); });
        } catch (const Limit limit) {
            found.limit = limit;
        }

        nb::list remarks, reached;
        for (u32 mark = 0; mark < context.reached.end(); ++mark)
            if (context.reached.has(mark)) reached.append(mark);
        for (const Remark& remark : context.remarks)
            remarks.append(nb::make_tuple(remark.topic, remark.site, to_python(remark.text)));
        nb::dict result;
        result["figures"] = to_python(found.figures);
        result["work"] = found.work;
        result["violations"] = to_python(found.violations);
        result["reached"] = reached;
        result["remarks"] = remarks;
        result["notes"] = std::vector(context.notes.begin(), context.notes.end());
        result["output"] = to_python(context.output);
        result["edges"] = nb::bytes(static_cast<const void*>(found.edges.data()),
                                    found.edges.size() * sizeof(found.edges[0]));
        result["waits"] = found.waits;
        result["limit"] = name_of(found.limit);
        result["preemptions_covered"] = found.preemptions_covered;
        result["growths"] = found.growths ? nb::object(to_python(*found.growths)) : nb::none();
        result["shared_types"] = std::vector(found.shared_types.begin(), found.shared_types.end());
        result["endless_run"] = found.endless_run;
        result["unanswered_invariant"] = found.unanswered_invariant;
        result["every_path_dropped"] =
            found.every_path_dropped ? std::optional<Site>(0) : std::nullopt;
        result["merged_states"] = found.left_questions ? std::optional<Site>(0) : std::nullopt;
        result["awaited_clock"] = found.awaited_clock;
        result["never_ends"] = found.never_ends;
        result["endless_waits"] = found.endless_waits;
        result["most_wakeups"] = kMostWakeups;
        result["refusal"] = found.refusal ? to_python(*found.refusal) : nb::none();
        return result;
    }

private:
    friend class PythonWalk;

    Reply operate(u32 operation, const std::vector<Value>& arguments) override {
        return reply_from(call(loader_.attr("operate"), operation, to_python(arguments)));
    }

    void load_function(u32 function) override { call(loader_.attr("load_function"), function); }

    u32 dispatch(u32 type, u32 selector) override {
        return nb::cast<u32>(call(loader_.attr("dispatch"), type, selector));
    }

    Ref mirror(u32 type) override { return nb::cast<Ref>(call(loader_.attr("mirror"), type)); }

    Word host(u32 host, const std::vector<Value>& arguments) override {
        return static_cast<Word>(
            nb::cast<i64>(call(loader_.attr("call_host"), host, to_python(arguments))));
    }

    bool has_exit(u32 function, u32 head) override {
        return nb::cast<bool>(call(loader_.attr("has_exit"), function, head));
    }

    i64 advance(u32 history, Word event) override {
        return nb::cast<i64>(call(loader_.attr("advance"), history, event));
    }

    i64 judge_wait(u32 history) override {
        return nb::cast<i64>(call(loader_.attr("judge_wait"), history));
    }

    u32 weigh(Word event) override { return nb::cast<u32>(call(loader_.attr("weigh"), event)); }

    Program program_{*this};
    Knowledge known_, saved_;
    nb::handle loader_;  // borrowed for the length of a search
};

class PythonWalk {
public:
    PythonWalk(Kernel& kernel, nb::object loader, const Settings& settings, nb::object hooks)
        : kernel_(kernel),
          loader_(std::move(loader)),
          hooks_(std::move(hooks)),
          modules_(hooks_),
          context_{kernel.program_, modules_.added_to(settings), kernel.known_} {
        context_.poll = [] {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
        };
    }

    nb::dict look() {
        kernel_.loader_ = loader_;
        nb::dict result;
        try {
            if (!walk_) walk_.emplace(context_);
            const std::optional<Walk::Sight> sight = walk_->look();
            if (!sight) return result;
            nb::list options;
            for (const Walk::Option& each : sight->options)
                options.append(nb::make_tuple(each.thread, name_of(each.flow), each.is_spurious,
                                              to_python(each.events)));
            result["sight"] = nb::make_tuple(to_python(*sight->snapshot), options,
                                             to_python(sight->violations), sight->has_ended);
        } catch (const Limit limit) {
            result["limit"] = name_of(limit);
        } catch (const Refusal& refusal) {
            result["refusal"] = to_python(refusal);
        }
        return result;
    }

    void take(std::size_t option) { walk_.value().take(option); }
    void undo() { walk_.value().undo(); }

private:
    Kernel& kernel_;
    nb::object loader_, hooks_;
    PythonModules modules_;
    Context context_;
    std::optional<Walk> walk_;
};

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);  // the command frees nothing as it exits
    module.attr("SOURCE_DIGEST") = JMLCHECK_DIGEST;
    module.attr("OPS") = std::vector<std::string>(std::begin(kOpNames), std::end(kOpNames));
    module.attr("REASONS") = std::vector<std::string>(std::begin(kReasons), std::end(kReasons));
    module.attr("NUMBERS") = shared_numbers();

    nb::class_<SerialOrders>(module, "SerialOrders")
        .def("__init__",
             [](SerialOrders* self, const nb::bytes& edges, std::vector<bool> compared) {
                 new (self) SerialOrders(unpack<SerialOrders::Edge>(edges), std::move(compared));
             })
        .def_ro_static("WAITS", &SerialOrders::kWaits)
        .def("advance", &SerialOrders::advance)
        .def("end_anyhow", &SerialOrders::end_anyhow)
        .def("size", &SerialOrders::size)
        .def("has_pending", &SerialOrders::has_pending)
        .def("pending_call", &SerialOrders::pending_call)
        .def("results", &SerialOrders::results)
        .def("leaves_all_waiting", &SerialOrders::leaves_all_waiting);

    nb::class_<Settings>(module, "Settings")
        .def(nb::init<>())
        .def_prop_rw(
            "order", [](const Settings& settings) { return static_cast<int>(settings.order); },
            [](Settings& settings, int order) { settings.order = static_cast<Order>(order); })
        .def_rw("workers", &Settings::workers)
        .def_rw("batches_from", &Settings::batches_from)
        .def_rw("seed", &Settings::seed)
        .def_rw("merging", &Settings::merging)
        .def_rw("lazy_queues", &Settings::lazy_queues)
        .def_rw("ample_sets", &Settings::ample_sets)
        .def_rw("sleep_sets", &Settings::sleep_sets)
        .def_rw("symmetry", &Settings::symmetry)
        .def_rw("subsumption", &Settings::subsumption)
        .def_rw("atomic_operations", &Settings::atomic_operations)
        .def_rw("retry_loops", &Settings::retry_loops)
        .def_rw("delays_calls", &Settings::delays_calls)
        .def_rw("orders", &Settings::orders, nb::for_setter(nb::arg().none()))
        .def_rw("dead_variables", &Settings::dead_variables)
        .def_rw("dead_fields", &Settings::dead_fields)
        .def_rw("small_snapshots", &Settings::small_snapshots)
        .def_rw("parking", &Settings::parking)
        .def_rw("clears_from", &Settings::clears_from)
        .def_rw("parks_from", &Settings::parks_from)
        .def_rw("spurious_wakeups", &Settings::spurious_wakeups)
        .def_rw("eager_timeouts", &Settings::eager_timeouts)
        .def_rw("strict_entry", &Settings::strict_entry)
        .def_rw("all_violations", &Settings::all_violations)
        .def_rw("allow_races", &Settings::allow_races)
        .def_rw("collect_output", &Settings::collect_output)
        .def_rw("has_client", &Settings::has_client)
        .def_rw("keeps_edges", &Settings::keeps_edges)
        .def_rw("stops_at_rest", &Settings::stops_at_rest)
        .def_rw("runs_to_rest", &Settings::runs_to_rest)
        .def_rw("is_measure", &Settings::is_measure)
        .def_rw("parameters_without_clauses", &Settings::parameters_without_clauses)
        .def_rw("openness", &Settings::openness)
        .def_rw("shrinks", &Settings::shrinks)
        .def_rw("snapshots", &Settings::snapshots)
        .def_rw("heap_summaries", &Settings::heap_summaries)
        .def_rw("parameters", &Settings::parameters)
        .def_rw("shrinking_parameters", &Settings::shrinking_parameters)
        .def_rw("max_seconds", &Settings::max_seconds)
        .def_rw("max_states", &Settings::max_states)
        .def_rw("most_preemptions", &Settings::most_preemptions)
        .def_rw("max_work", &Settings::max_work)
        .def_rw("max_memory", &Settings::max_memory);

    nb::class_<Kernel>(module, "Kernel")
        .def(nb::init<>())
        .def("add_type", &Kernel::add_type)
        .def("add_constant", &Kernel::add_constant, nb::arg(), nb::arg(), nb::arg().none())
        .def("add_contract", &Kernel::add_contract)
        .def("declare_function", &Kernel::declare_function)
        .def("define_function", &Kernel::define_function)
        .def("set_runtime", &Kernel::set_runtime)
        .def("set_properties", &Kernel::set_properties)
        .def("add_operation", &Kernel::add_operation)
        .def("unload_function", &Kernel::unload_function)
        .def("set_volatile", &Kernel::set_volatile)
        .def("save_knowledge", &Kernel::save_knowledge)
        .def("restore_knowledge", &Kernel::restore_knowledge)
        .def("heap_summary", &Kernel::heap_summary)
        .def("search", &Kernel::search, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none());

    nb::class_<PythonWalk>(module, "Walk")
        .def(nb::init<Kernel&, nb::object, const Settings&, nb::object>(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none(), nb::keep_alive<1, 2>())
        .def("look", &PythonWalk::look)
        .def("take", &PythonWalk::take)
        .def("undo", &PythonWalk::undo);
}
