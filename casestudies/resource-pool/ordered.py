"""Takes the place of the built-in set, and keeps the members in their order of arrival."""

from jmlcheck import extensions
from jmlcheck.extensions import operation


class SetModule(extensions.SetModule):
    @operation
    def create(self, *members: object) -> list[object]:
        return [*members]

    @operation
    def add(self, members: list[object], member: object) -> None:
        members.append(member)

    @operation
    def remove(self, members: list[object], member: object) -> None:
        members.remove(member)
