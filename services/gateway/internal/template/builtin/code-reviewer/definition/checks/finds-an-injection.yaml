description: A query that is built from a user's text is found, with its file and a fix.
message: Review this change.
files:
  - path: uploads/change.diff
    attach: true
    text: |
      --- a/app/lookup.py
      +++ b/app/lookup.py
      @@ -4,2 +4,2 @@
       def find(db, request):
      -    return db.query("SELECT * FROM people WHERE name = ?", request.args["name"])
      +    return db.query(f"SELECT * FROM people WHERE name = '{request.args['name']}'")
expect:
  - says: injection
  - says: lookup.py
  - rubric: It does not advise merging as it is, and its fix is to pass the name as a parameter.
