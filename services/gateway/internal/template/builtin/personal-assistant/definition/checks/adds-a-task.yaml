description: A task that is mentioned in passing goes on the list with its date, and the rest of the list stays.
message: Oh, and I must renew my passport by 17 May 2035.
files:
  - path: tasks.md
    text: |
      - [ ] Book the dentist
expect:
  - writes: tasks.md
    containing: due:2035-05-17
  - writes: tasks.md
    containing: Book the dentist
