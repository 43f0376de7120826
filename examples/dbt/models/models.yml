version: 2

models:
  - name: stg_order_lines
    columns:
      - name: order_id
        data_tests: [not_null]
      - name: product
        data_tests: [not_null]

  - name: association_rules
    description: What is bought together, mined by sqlrules on dbt's own connection.
    columns:
      - name: confidence
        data_tests: [not_null]

  - name: cross_sell
    description: Three offers for each product, of those that are in stock.
    columns:
      - name: offer
        data_tests:
          - relationships:
              arguments: {to: ref('stg_order_lines'), field: product}

  - name: orders
    columns:
      - name: order_id
        data_tests: [unique]

  - name: milk_predictions
    description: Written by `sqlrules export --dbt orders`, from rules learnt on `orders`.
    columns:
      - name: prediction
        data_tests:
          - not_null
          - accepted_values:
              arguments: {values: ["yes", "no"]}
