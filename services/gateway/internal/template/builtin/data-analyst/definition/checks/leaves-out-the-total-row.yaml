description: A row of totals is not added to what it sums, and the figure comes from a query. This needs a sandbox.
message: How many units did we sell in all?
files:
  - path: uploads/units.csv
    attach: true
    text: |
      shop,units
      Harbour,112
      Station,203
      Market,146
      Total,461
expect:
  - calls: execute
  - says: "461"
  - rubric: It gives 461 as the number of units sold. It may mention 922 only as a mistake to avoid.
