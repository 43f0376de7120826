import sqlrules


def model(dbt, session):
    lines, out_of_stock = dbt.ref("stg_order_lines"), dbt.ref("out_of_stock")
    result = sqlrules.offers(lines, limit=3, exclude=out_of_stock, connection=session)
    return result.offers
