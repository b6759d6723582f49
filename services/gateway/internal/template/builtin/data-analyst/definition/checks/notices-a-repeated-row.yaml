description: An order that is in the table twice is pointed out, and the total without it is given.
message: What is the total of these orders?
files:
  - path: uploads/orders.csv
    attach: true
    text: |
      order_id,amount
      7001,137
      7002,254
      7002,254
      7003,318
expect:
  - says: "709"
  - says: "7002"
