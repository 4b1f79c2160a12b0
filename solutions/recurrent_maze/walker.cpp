// The walker in C++. It shares nothing with the Python ones, so it also checks their reading,
// writing and random numbers. The grids lie end to end in one array, each in reading order.
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

using namespace std;

constexpr int WALL = -1, DANGER = -2;  // any other cell is its number of items

int width, height, grids, area;
vector<int16_t> cells;
vector<bool> visited;
vector<int> open_cells;  // where the cells that are no wall are, in order
vector<int> first_open;  // grid g has open_cells[first_open[g]] up to [first_open[g + 1]]

int start;
uint64_t random_state = 0;
long long turns_left = 1'000'000, items_left = 0, steps = 0, items = 0, dangers = 0;
int lives = 10;

uint64_t draw(uint64_t n) {  // SplitMix64
    uint64_t z = random_state += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return (z ^ (z >> 31)) % n;
}

void read_maze() {
    if (cin.peek() == 0xEF) cin.ignore(3);  // a byte-order mark
    cin >> width >> height >> grids;
    area = width * height;
    string word;
    for (int at = 0; at < area * grids; at++) {
        if (at % area == 0) first_open.push_back(open_cells.size());
        cin >> word;
        int cell = word == "#" ? WALL : word == "*" ? DANGER : stoi(word);
        cells.push_back(cell);
        if (cell != WALL) open_cells.push_back(at);
        if (cell > 0) items_left += cell;
    }
    first_open.push_back(open_cells.size());
    visited.resize(cells.size());
    start = open_cells[0];
    while (cin >> word) {
        if (word == "seed") cin >> random_state;
        if (word == "turns") cin >> turns_left;
        if (word == "start") {
            int column, row;
            cin >> column >> row;
            start = row * width + column;
        }
    }
}

// Where a draw of 0 to 8 leads; nothing if that is outside the grid.
optional<int> neighbour(int at, int direction) {
    int row = at % area / width + direction / 3 - 1, column = at % width + direction % 3 - 1;
    if (row < 0 || row >= height || column < 0 || column >= width) return nullopt;
    return at / area * area + row * width + column;
}

// The items within reach; nothing if a danger or the border is, for then he is never trapped.
optional<long long> items_in_trap(int from) {
    static vector<bool> seen(cells.size());
    vector<int> room = {from};
    seen[from] = true;
    long long total = 0;
    bool is_trap = true;
    for (size_t next = 0; is_trap && next < room.size(); next++) {
        int at = room[next];
        total += cells[at];
        if (cells[at] == DANGER) is_trap = false;
        for (int direction = 0; direction < 9; direction++) {
            optional<int> to = neighbour(at, direction);
            if (!to) {
                is_trap = false;
            } else if (cells[*to] != WALL && !seen[*to]) {
                seen[*to] = true;
                room.push_back(*to);
            }
        }
    }
    for (int at : room) seen[at] = false;
    return is_trap ? optional(total) : nullopt;
}

string walk() {
    int at = start;
    optional<long long> trap = items_in_trap(at);
    bool lap_has_item = false;
    while (true) {
        visited[at] = true;
        if (cells[at] == DANGER) {
            dangers++, lives--;
        } else if (cells[at] > 0) {
            cells[at]--, items_left--, items++;
            lap_has_item = true;
            if (trap) --*trap;
            if (items % 4 == 0 && lives < 10) lives++;  // every fourth item fills the bag
        }
        if (lives == 0) return "defeat dead";
        if (items_left == 0) return "victory cleared";
        if (trap == 0) return "stopped trapped";
        if (turns_left-- == 0) return "stopped turn-limit";

        optional<int> to;
        do to = neighbour(at, draw(9));
        while (to && cells[*to] == WALL);
        if (to != at) steps++;
        if (to) {
            at = *to;
            continue;
        }
        size_t first = first_open[at / area + 1];  // grids of walls add no open cells
        if (first == open_cells.size()) {
            if (!lap_has_item) return "victory empty-lap";
            lap_has_item = false;
            first = 0;
        }
        at = open_cells[first + draw(first_open[open_cells[first] / area + 1] - first)];
        trap = items_in_trap(at);
    }
}

void write_report(const string& result) {
    long long unexplored = 0;
    for (bool flag : visited) unexplored += !flag;
    cout << "result " << result << "\nsteps " << steps << "\nitems " << items << "\nunexplored "
         << unexplored << "\ndangers " << dangers << "\nlives " << lives << '\n'
         << width << ' ' << height << ' ' << grids << '\n';
    for (int first = 0; first < area * grids; first += width) {
        if (first > 0 && first % area == 0) cout << '\n';
        string line;
        for (int at = first; at < first + width; at++) {
            int cell = cells[at];
            line += cell == WALL ? "# " : cell == DANGER ? "* " : to_string(cell) + ' ';
        }
        for (int at = first; at < first + width; at++) line += visited[at] ? "1 " : "0 ";
        line.back() = '\n';
        cout << line;
    }
}

int main() {
    ios::sync_with_stdio(false);
    read_maze();
    write_report(walk());
}
