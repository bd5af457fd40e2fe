"""The command line: argument parsing and printing only. Each verb imports its work when it runs."""

import os
import signal
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

import logicforms
from logicforms.cli import attack, audit, augment, benchmark, discover, evaluation, generate, negate, rules, train
from logicforms.cli.cluster import with_ray
from logicforms.cli.printing import note
from logicforms.errors import LogicFormsError

_CLOSED_PIPE = 141


class _Verbs(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # typer would exit with 1, which here means a failed claim.
            _leave_closed_pipe()


app = typer.Typer(
    cls=_Verbs,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(rules.check)
app.command()(rules.rules)
app.command()(negate.negate)
app.command()(with_ray(generate.generate))
app.command()(with_ray(augment.augment))
app.command()(audit.audit)
app.command()(discover.discover)
app.command()(with_ray(evaluation.evaluate))
app.command()(with_ray(attack.attack))
app.command()(train.train)
app.command()(evaluation.report)
app.command()(benchmark.judge)
app.command()(benchmark.convert)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"logicforms {logicforms.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """From a one-line logical rule to a verified English corpus.

    Exit status: 0 on success, 1 on a failed claim, audit or gate, 2 on bad input.
    """


def main() -> None:
    # Job schedulers stop a process this way. As an exception, it removes half-written files like Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        try:
            app(prog_name="logicforms")
        finally:
            sys.stdout.flush()
    except LogicFormsError as error:
        note(f"error: {error}")
        sys.exit(error.exit_code)
    except BrokenPipeError:
        _leave_closed_pipe()
    except OSError as error:
        note(f"error: {error}")
        sys.exit(2)


def _leave_closed_pipe() -> NoReturn:
    """The reader has left, as `head` does. Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(_CLOSED_PIPE)
