import pytest
from pyspark.sql import SparkSession

from tests.patterns.conftest import mine, saved, tune

__all__ = ["mine", "saved", "tune"]

# On tiny tables, compiling and re-planning a statement take longer than running it.
QUICK = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.shuffle.partitions": "2",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}


@pytest.fixture(scope="session")
def keep_rendered_sql():
    """These tests keep none: CI runs them while it lints what the others kept."""


@pytest.fixture(scope="module")
def spark(request, tmp_path_factory):
    """A session on the module's MASTER."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        settings = QUICK | {"spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse"))}
        master = getattr(request.module, "MASTER", "local[2]")
        with SparkSession.builder.master(master).config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture
def engine_options(spark):
    return {"spark": spark}
