"""The one family of exceptions. The command line turns each into a message and its `exit_code`."""


class LogicFormsError(Exception):
    """Base of every error that logicforms raises on purpose."""

    exit_code = 2


class InputError(LogicFormsError):
    """A file, argument or option cannot be used. The message names the place and the cause."""


class RuleSyntaxError(InputError):
    """A rule does not parse. The message shows the line, a caret and what was expected."""


class SetupError(LogicFormsError):
    """Something must be installed or fetched first. The message names the command."""


class ModelError(LogicFormsError):
    """A model cannot be loaded or has stopped answering. The replies that it gave so far are in the cache."""


class ClaimError(LogicFormsError, AssertionError):
    """A rule's `|-` or `|/-` is false. It is an AssertionError so that pytest reports a plain failure."""

    exit_code = 1
