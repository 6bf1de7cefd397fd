queenside-results 1 problem=queens:7x7:5:place=2.2 n=7 engine=subtree plan=1 units=12 shard=1/2 d59c38af
1 78 0 0.1.0+1798271888.0.1 avx512 direct 51d7cb37
2 50 0 0.1.0+1798271888.0.1 avx512 direct 98ed9151
5 28 0 0.1.0+1798271888.0.1 avx512 direct e8b7a67d
6 26 0 0.1.0+1798271888.1.1 avx512 direct a0e920c4
9 8 0 0.1.0+1798271888.0.1 avx512 direct 109b211e
10 7 0 0.1.0+1798271888.0.1 avx512 direct 0571547b
