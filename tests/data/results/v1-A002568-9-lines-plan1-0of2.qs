queenside-results 1 problem=independent-domination:5 n=9 engine=lines plan=1 units=4 shard=0/2 1f292588
3 2 1 0.1.0 avx512 direct fa4c43b6
0 52 8 0.1.0 avx512 direct 8c3cd147
