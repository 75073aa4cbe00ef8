title: Stopped in its second search
boards:
  - 1 2 3 0/4 5 6 7/8 9 10 11/12 13 14 15
  - 14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15 # Korf's board 12
goal: blank-first
strategy: idastar
move_order: ULRD
