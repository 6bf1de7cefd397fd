queenside-results 1 problem=queens:7x7:5:place=2.2 n=7 engine=subtree plan=1 units=12 shard=0/2 d45e5298
0 70 0 0.1.0+1798271888.0.1 avx512 direct 0ea1a100
3 48 0 0.1.0+1798271888.0.1 avx512 direct 8912f0cf
4 21 0 0.1.0+1798271888.0.1 avx512 direct 3a4931a8
7 20 0 0.1.0+1798271888.0.1 avx512 direct 54887be8
8 8 0 0.1.0+1798271888.0.1 avx512 direct bfdfb359
11 4 0 0.1.0+1798271888.0.1 avx512 direct e7ddc65b
