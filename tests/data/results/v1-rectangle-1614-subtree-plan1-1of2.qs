queenside-results 1 problem=queens:5x9:5 n=9 engine=subtree plan=1 units=5 shard=1/2 9e0786cc
1 406 0 0.1.0+1798271888.0.1 avx512 direct fd04ef00
2 352 0 0.1.0+1798271888.0.1 avx512 direct cb6e4923
