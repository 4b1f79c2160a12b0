"""`judge grade`: the ordinary run, with a class's submissions as its solutions."""
