"""Makes a failing input smaller by editing the choices that produced it."""
