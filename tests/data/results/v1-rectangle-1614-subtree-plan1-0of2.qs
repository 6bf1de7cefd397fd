queenside-results 1 problem=queens:5x9:5 n=9 engine=subtree plan=1 units=5 shard=0/2 9fc5ecfb
0 378 0 0.1.0+1798271888.0.1 avx512 direct b87f56ff
3 322 0 0.1.0+1798271888.0.1 avx512 direct 5899f9d3
4 156 0 0.1.0+1798271888.0.1 avx512 direct 65518041
