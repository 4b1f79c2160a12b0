def constraints(i):
    n = i.int("n", 2, 50)
    m = i.int("m", 2, 50)
    start = i.int("x", 1, n), i.int("y", 1, m)
    end = i.int("r", 1, n), i.int("c", 1, m)
    i.require(start != end, "the start and the exit differ")
    i.int("k", 1, 2500)
