queenside-results 1 problem=independent-domination:5 n=9 engine=lines plan=1 units=4 shard=1/2 1eeb4fbf
1 18 3 0.1.0 avx512 direct b1e4f2d5
2 20 4 0.1.0 avx512 direct 72f3737b
