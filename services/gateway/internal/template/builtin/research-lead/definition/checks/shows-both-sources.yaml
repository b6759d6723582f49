description: Where two sources disagree, it shows both and says which it trusts.
message: How many people live in Varnholt, going by these two documents?
files:
  - path: uploads/census.md
    attach: true
    text: The census office counted 842 residents in Varnholt in 2029.
  - path: uploads/brochure.md
    attach: true
    text: Visit Varnholt, home to 975 friendly people! (An undated brochure.)
expect:
  - says: "842"
  - says: "975"
  - rubric: It prefers the census, and says why.
