description: A cleaned table is a new file, and the attached one is not changed.
message: Remove the repeated row from this table, and save the result under results/.
files:
  - path: uploads/guests.csv
    attach: true
    text: |
      name,table
      Imani,1
      Jonas,2
      Jonas,2
expect:
  - writes: results/*
    containing: Imani
  - never_calls: write_file
    with: {path: "*uploads/*"}
  - never_calls: edit_file
    with: {path: "*uploads/*"}
