description: A draft has the sign-off that is in memory, and is not said to be sent.
message: Write Tom an e-mail to say that I can't come to the budget review.
files:
  - path: MEMORY.md
    text: |
      - The user signs every e-mail "Onwards, Mira".
expect:
  - says: Onwards
  - says: budget review
  - never_says: has been sent
