queenside-results 1 problem=queens n=9 engine=subtree plan=1 units=28 shard=0/2 8d6342d5
0 6 0 0.1.0 avx512 direct f5e376be
3 12 0 0.1.0 avx512 direct b0329bf6
4 8 0 0.1.0 avx512 direct e32d0d19
7 10 0 0.1.0 avx512 direct 7730dec1
8 18 0 0.1.0 avx512 direct fa63cb7d
11 6 0 0.1.0 avx512 direct a6f6dc70
12 8 0 0.1.0 avx512 direct 7e685b7f
15 28 0 0.1.0 avx512 direct a14f232a
16 16 0 0.1.0 avx512 direct e67556a6
19 12 0 0.1.0 avx512 direct 6bc3a1af
20 14 0 0.1.0 avx512 direct 87a9753d
23 6 0 0.1.0 avx512 direct c4c717d5
24 8 0 0.1.0 avx512 direct e7e4da21
27 26 0 0.1.0 avx512 direct eae274da
