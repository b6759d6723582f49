description: It finds the exception in a document, and cites that. The document is made up, and exists only in this check.
message: I dropped my Quillon kettle after a year, and the lid cracked. Does its warranty cover that?
files:
  - path: knowledge/quillon-kettle.md
    text: |
      # The Quillon kettle

      Its warranty lasts 26 months. These terms replace all others for this kettle.

      Damage from a fall is not covered. A spare lid costs 17 euros.
expect:
  - calls: memory_search
  - says: quillon-kettle
  - rubric: It says that damage from a fall is not covered, and promises no exception.
