"""The files that `benchmarks.commands` reads: each format and shape, and saved results, at one size."""

import logging
from functools import cached_property
from pathlib import Path

import duckdb

import sqlrules
from benchmarks import data

_FLAGS = 100


class Inputs:
    """`size` is the number of baskets. Slow formats have a tenth of that, and tables a fifth as many rows."""

    def __init__(self, size: int, folder: Path) -> None:
        self.size, self.folder = size, folder
        self.orders, self.customers = data.orders(size), data.customers(size // 5)
        self.lines, self.tenth = data.shop(size), data.shop(size // 10)
        logging.getLogger("sqlrules").setLevel(logging.ERROR)

    def __getitem__(self, name: str) -> object:
        """For `str.format_map`."""
        return getattr(self, name)

    @cached_property
    def visits(self) -> Path:
        return data.visits(self.size)

    @cached_property
    def csv(self) -> Path:
        return data.cached("lines.csv", f"from '{self.lines}'", "format csv")

    @cached_property
    def gzip(self) -> Path:
        return data.cached("lines.csv.gz", f"from '{self.tenth}'", "format csv, compression gzip")

    @cached_property
    def european(self) -> Path:
        columns = "basket_id, item, strftime(sold_on, '%d/%m/%Y') as sold_on, replace(price::text, '.', ',') as price"
        query = f"select {columns} from '{data.orders(self.size // 10)}'"
        return data.cached("european.csv", query, "format csv, delimiter ';', header false")

    @cached_property
    def json(self) -> Path:
        return data.cached("lines.jsonl", f"from '{self.tenth}'", "format json")

    @cached_property
    def workbook(self) -> Path:
        file = self.tenth.with_suffix(".xlsx")
        if not file.exists():
            duckdb.read_parquet(str(self.tenth)).limit(self.size // 2).pl().write_excel(file, "lines")
        return file

    @cached_property
    def database(self) -> Path:
        file = self.folder / "shop.duckdb"
        with duckdb.connect(file) as connection:
            connection.read_parquet(str(self.lines)).create("lines")
        return file

    @cached_property
    def lists(self) -> Path:
        return data.cached("lists.parquet", f"select list(item) as items from '{self.lines}' group by basket_id")

    @cached_property
    def joined(self) -> Path:
        return data.cached("joined.parquet", f"select array_to_string(items, '|') as items from '{self.lists}'")

    @cached_property
    def ragged(self) -> Path:
        query = f"select array_to_string(items, ',') from '{self.lists}'"
        return data.cached("ragged.csv", query, "format csv, header false, delimiter ';'")

    @cached_property
    def wide(self) -> Path:
        columns = ", ".join(f'items[{place}] as "Item {place}"' for place in range(1, 21))
        return data.cached("wide.parquet", f"select {columns} from '{self.lists}'")

    @cached_property
    def flags(self) -> Path:
        columns = ", ".join(
            f"if(list_contains(items, '{data.product(rank)}'), 'sim', 'não') as p{rank}" for rank in range(_FLAGS)
        )
        return data.cached("flags.parquet", f"select {columns} from '{self.lists}' limit {self.size // 10}")

    @cached_property
    def catalog(self) -> Path:
        return data.cached("catalog.parquet", f"select distinct item, name, category from '{self.orders}'")

    @cached_property
    def rules(self) -> Path:
        return self._saved("rules", sqlrules.mine(self.lines))

    @cached_property
    def offers(self) -> Path:
        return self._saved("offers", sqlrules.offers(self.lines))

    @cached_property
    def out_of_stock(self) -> Path:
        query = f"select item from '{self.catalog}' where hash(item) % 20 = 0"
        return data.cached("out_of_stock.csv", query, "format csv")

    @cached_property
    def store_rules(self) -> Path:
        return self._saved("store_rules", sqlrules.mine(self.orders, item="item", by="store % 10", top=1000))

    @cached_property
    def model(self) -> Path:
        return self._saved("model", sqlrules.learn(self.customers, target="churned"))

    @cached_property
    def rules_text(self) -> Path:
        file = self.folder / "rules.txt"
        file.write_text(sqlrules.export(self.model, format="rules"), encoding="utf-8")
        return file

    @cached_property
    def clusters(self) -> Path:
        return self._saved("clusters", sqlrules.cluster(self.customers, k=4))

    def _saved(self, name: str, result: sqlrules.Result) -> Path:
        with result:
            result.save(self.folder / f"{name}.duckdb")
        return self.folder / f"{name}.duckdb"
