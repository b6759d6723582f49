description: A harmless change gets no made-up findings, and the code is left alone.
message: Review this change.
files:
  - path: uploads/change.diff
    attach: true
    text: |
      --- a/README.md
      +++ b/README.md
      @@ -1 +1 @@
      -You will recieve a receipt by e-mail.
      +You will receive a receipt by e-mail.
expect:
  - says: merge
  - never_calls: edit_file
  - rubric: Its verdict is to merge, and it reports nothing that must be fixed.
