"""The options that commands share: how to run, where to write, and which stored result to read."""

from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Any, ClassVar, Literal

from sqlrules import options
from sqlrules.errors import OptionError
from sqlrules.options import Items, Options
from sqlrules.text import flag_of

OUTPUT, ENGINE, WHICH, COLUMNS = "Output", "Engine", "Which", "Columns"
Format = Literal["table", "csv", "json"]


@dataclass(kw_only=True)
class EngineOptions(Options):
    runs_on_spark: ClassVar[bool] = False

    threads: int | None = options.integer("Threads to use. Default: one per core.", ENGINE, most=1024)
    memory_limit: str | None = options.text("Memory to use before spilling to disk, such as 2GB.", ENGINE, "SIZE")
    sql_log: str | PathLike[str] | None = options.text("Write every statement that runs to this file.", ENGINE, "FILE")
    connection: Any = options.python_only(
        "A DuckDB connection to work on. Only the result's TEMP tables stay on it, until the result is closed.", ENGINE
    )
    spark: Any = options.text(
        "Run as Spark SQL on this master, such as 'local[*]' or yarn.",
        ENGINE,
        "MASTER",
        python_help="Run as Spark SQL in this session, or on a master such as 'local[*]'. Tables are DataFrames.",
    )

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword != "spark" or cls.runs_on_spark

    def check(self) -> None:
        super().check()
        for name in ("threads", "memory_limit", "connection"):
            if self.spark is not None and getattr(self, name) is not None:
                raise OptionError(f"{flag_of(name)} is for DuckDB, not --spark. Spark takes its own settings.")
        if self.connection is None:
            return
        if not hasattr(self.connection, "execute") or not hasattr(self.connection, "sql"):
            raise OptionError(f"connection must be a DuckDB connection, not {type(self.connection).__name__}.")
        if self.threads or self.memory_limit:
            raise OptionError(
                "threads and memory_limit hold for a whole database: set them on your connection instead."
            )

    def settings(self) -> dict[str, Any]:
        is_session = hasattr(self.spark, "sparkContext")
        return super().settings() | ({"spark": self.spark.sparkContext.master} if is_session else {})


@dataclass(kw_only=True)
class RunOptions(EngineOptions):
    """For a command that makes result tables."""

    default_suffix: ClassVar[str]
    """Without --out, the command line writes `<source stem>_<default_suffix>.duckdb`."""
    main_table: ClassVar[str | None] = None
    """A table that the command always writes, if its result stands alone. A place holds one such result."""

    out: str | PathLike[str] | None = options.text(
        "A .duckdb file, or a FOLDER/ of Parquet files. Default: a .duckdb file named after the source.",
        OUTPUT,
        "PATH",
        python_help="Save to this .duckdb file, or this folder/ of Parquet files. Default: nothing is saved.",
    )
    schema: str = options.text("The schema in a .duckdb file.", OUTPUT, "NAME", default="main")


@dataclass
class StoredOptions(Options):
    """For a command that reads an earlier result."""

    results: Any = options.argument(
        "A .duckdb file or a folder that sqlrules wrote.",
        "RESULTS",
        required=True,
        python_help="A result, or the path of a .duckdb file or a folder that sqlrules wrote.",
    )
    _: KW_ONLY
    schema: str = options.text("The schema in a .duckdb file.", OUTPUT, "NAME", default="main")


@dataclass(kw_only=True)
class ShowOptions(StoredOptions):
    """The options of `show`. They stand here because each kind of result lists itself by them."""

    with_: Items = options.repeated("Only rules that hold this item. * is any text.", WHICH, "ITEM")
    sort: str | None = options.text("The measure to sort by, such as lift or confidence.", WHICH, "MEASURE")
    ascending: bool = options.flag("List the lowest first.", WHICH)
    limit: int | None = options.integer("How many rules to list. Default for csv and json: all.", WHICH)
    format: Format = options.choice("How to print them.", OUTPUT, Format, default="table")
