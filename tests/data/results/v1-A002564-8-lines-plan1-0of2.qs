queenside-results 1 problem=domination:5 n=8 engine=lines plan=1 units=8 shard=0/2 a4c656ab
3 28 4 0.1.0 avx512 direct 45abb755
4 0 0 0.1.0 avx512 direct da67878c
7 0 0 0.1.0 avx512 direct ef8a31df
0 4044 527 0.1.0 avx512 direct 29f1108b
