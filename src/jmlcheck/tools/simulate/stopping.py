"""Turns a refusal or a limit into the error that ends a simulation or a drawing."""

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.engines.findings import Limit, Refusal
from jmlcheck.run.explain.violations import refusal_message


def error_of(stop: Refusal | Limit) -> BaseException:
    if isinstance(stop, Refusal):
        return InputError(Diagnostic(refusal_message(stop), stop.place))
    if stop is Limit.INTERRUPT:
        return KeyboardInterrupt()
    return InputError.saying(f"the program reached a limit: {stop.replace('_', ' ')}")
