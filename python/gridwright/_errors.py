"""The exceptions. Each keeps all of its fields in `args`, so that it can be pickled."""


class Error(ValueError):
    """A mistake in a model, an instance or a setting.

    It prints with the line at fault, and with any further mistakes in the same model.

    Attributes:
        message: The cause, with no place and no help.
        hint: What to do about it.
        file: The file that has the mistake, or the name of the text.
        line: The mistake's line, from 1.
        column: Where it starts in that line, in characters from 1.
    """

    __module__ = "gridwright"

    def __init__(
        self,
        shown: str,
        message: str | None = None,
        hint: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(shown, message, hint, file, line, column)
        self.message, self.hint = message or shown, hint
        self.file, self.line, self.column = file, line, column

    def __str__(self) -> str:
        return str(self.args[0])


class Stopped(RuntimeError):
    """A limit came before a call had anything to return, or gridwright itself is at fault.

    Attributes:
        by: `time`, `memory`, `solver` or `fault`, as the `stopped_by` of a record.
    """

    __module__ = "gridwright"

    def __init__(self, reason: str, by: str) -> None:
        super().__init__(reason, by)
        self.by = by

    def __str__(self) -> str:
        return str(self.args[0])
