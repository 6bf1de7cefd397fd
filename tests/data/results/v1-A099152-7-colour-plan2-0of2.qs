queenside-results 1 problem=semi-queens:7x7:7 n=7 engine=colour plan=2 units=5 shard=0/2 835b1e2f
0 12 0 0.1.0+1798271889.0.1 portable direct fa70b660
3 94 0 0.1.0+1798271889.0.1 portable direct 4b455071
4 255 0 0.1.0+1798271889.0.1 portable direct 77d73d12
