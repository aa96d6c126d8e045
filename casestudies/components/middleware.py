"""The middleware that the components run on: an event channel, and fixed priorities."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jmlcheck.extensions import Extension, operation
from jmlcheck.modules import State, Thread


@dataclass
class Subscription:
    component: str
    priority: int
    topics: frozenset[str]
    missing: set[str]


@dataclass
class Channel:
    subscriptions: list[Subscription] = field(default_factory=list)
    queues: dict[int, list[str]] = field(default_factory=dict)
    """By priority, the components that are due."""


class EventChannel(Extension):
    @operation
    def create(self) -> Channel:
        return Channel()

    @operation
    def subscribe(self, channel: Channel, component: str, priority: int, *topics: str) -> None:
        """The component is due each time that all of the topics have been published."""
        subscription = Subscription(component, priority, frozenset(topics), set(topics))
        channel.subscriptions.append(subscription)
        channel.queues.setdefault(priority, [])

    @operation
    def publish(self, channel: Channel, topic: str) -> None:
        for each in channel.subscriptions:
            each.missing.discard(topic)
            if not each.missing:
                each.missing = set(each.topics)
                if each.component not in channel.queues[each.priority]:
                    channel.queues[each.priority].append(each.component)

    @operation
    def has_work(self, channel: Channel, priority: int) -> bool:
        return bool(channel.queues.get(priority))

    @operation
    def take(self, channel: Channel, priority: int) -> str:
        return channel.queues[priority].pop(0)


class FixedPriorities:
    assumption = "the highest priority runs, and each frame's work ends before the next tick"

    def select(self, state: State, ready: Sequence[Thread]) -> list[Thread]:
        highest = max(map(priority_of, ready))
        return [thread for thread in ready if priority_of(thread) == highest]


def priority_of(thread: Thread) -> int:
    return thread.locals.get("priority", 0)
