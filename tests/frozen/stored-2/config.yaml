title: Stopped in its second search
boards:
  - 1 2 3 0/4 5 6 7/8 9 10 11/12 13 14 15
  - 15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12 # Korf's board 17
goal: blank-first
strategy: {name: idastar, direction: both}
memory_limit: 8MB
