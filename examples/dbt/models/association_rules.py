import sqlrules


def model(dbt, session):
    lines = dbt.ref("stg_order_lines")
    result = sqlrules.mine(lines, basket="order_id", item="product", min_support="2%", connection=session)
    return result.rules
