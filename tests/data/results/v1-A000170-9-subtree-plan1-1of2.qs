queenside-results 1 problem=queens n=9 engine=subtree plan=1 units=28 shard=1/2 8ca128e2
1 12 0 0.1.0 avx512 direct a578d099
2 12 0 0.1.0 avx512 direct 572f3d61
5 6 0 0.1.0 avx512 direct abd5ac4b
6 0 0 0.1.0 avx512 direct 73f26862
9 12 0 0.1.0 avx512 direct f051fd25
10 6 0 0.1.0 avx512 direct 037d4c7e
13 12 0 0.1.0 avx512 direct 2ba0c77c
14 14 0 0.1.0 avx512 direct 1ea9ce20
17 10 0 0.1.0 avx512 direct eca2824b
18 14 0 0.1.0 avx512 direct 61147542
21 22 0 0.1.0 avx512 direct d56008f8
22 26 0 0.1.0 avx512 direct 276b4493
25 6 0 0.1.0 avx512 direct af1c7b73
26 22 0 0.1.0 avx512 direct 0da373de
