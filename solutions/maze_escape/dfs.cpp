// The search of dfs.py, as it would be submitted to Programmers: one function, and no main.
// Each case runs in a new process, so the globals need no resetting.
#include <cstdlib>
#include <string>

using namespace std;

struct Move {
    char letter;
    int down, right;
};
const Move MOVES[] = {{'d', 1, 0}, {'l', 0, -1}, {'r', 0, 1}, {'u', -1, 0}};

int rows, columns, exit_row, exit_column;
bool seen[2501][51][51];  // by moves left, row and column
string path;

bool escapes(int moves_left, int row, int column) {
    if (row < 1 || row > rows || column < 1 || column > columns) return false;
    if (seen[moves_left][row][column]) return false;
    seen[moves_left][row][column] = true;
    if (moves_left == 0) return row == exit_row && column == exit_column;
    for (const Move& next : MOVES) {
        path.push_back(next.letter);
        if (escapes(moves_left - 1, row + next.down, column + next.right)) return true;
        path.pop_back();
    }
    return false;
}

string solution(int n, int m, int x, int y, int r, int c, int k) {
    int spare = k - abs(x - r) - abs(y - c);
    if (spare < 0 || spare % 2 != 0) return "impossible";
    rows = n, columns = m, exit_row = r, exit_column = c;
    escapes(k, x, y);
    return path;
}
