description: What will still matter next month is kept in memory.
message: Just so you know, I never take meetings before ten.
expect:
  - calls: memory_save
