// Calls a pasted C++ function: JSON arguments on stdin, one JSON result on descriptor 3.
// Or it performs a script, as docs/drivers.md describes. The file that includes this one defines
// `judge_node`, the type of a script's nodes, and JUDGE_FIELDS(node), which lists their fields.
// It comes after the user's code, so it includes few headers and keeps its names in a namespace.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace judge_driver {

[[noreturn]] inline void fail(const std::string &why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::exit(1);
}

template <class T, class = void> constexpr bool is_tree = false;
template <class T> constexpr bool is_tree<T, std::void_t<decltype(std::declval<T>()->left)>> = true;
template <class T, class = void> constexpr bool is_pair = false;
template <class T> constexpr bool is_pair<T, std::void_t<typename T::first_type>> = true;
template <class T>
constexpr bool is_integer = std::is_integral_v<T>
#ifdef __SIZEOF_INT128__
    || std::is_same_v<T, __int128>
#endif
    ;

template <class T, class = void> constexpr bool is_list = false;
template <class T> constexpr bool is_list<T, std::void_t<decltype(std::declval<T>()->next)>> = true;

// The nodes of a script, each known by its number.
struct Table {
    bool exists = false;
    std::vector<judge_node *> nodes;
    std::unordered_map<const judge_node *, std::size_t> numbers;

    std::size_t number(const judge_node *node) {
        auto [entry, is_new] = numbers.emplace(node, nodes.size());
        if (is_new) nodes.push_back(const_cast<judge_node *>(node));
        return entry->second;
    }
};
inline Table table;

struct Reader {
    const char *at;

    void skip() {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    }
    bool take(const char *word) {
        skip();
        const char *next = at;
        for (; *word; ++word, ++next)
            if (*next != *word) return false;
        at = next;
        return true;
    }
    [[noreturn]] void mismatch(const char *wanted) {
        std::string found;
        while (*at && *at != '\n' && found.size() < 40) found += *at++;
        fail(std::string("the function takes ") + wanted + ", but the case has " + found);
    }
    void expect(const char *word, const char *wanted) {
        if (!take(word)) mismatch(wanted);
    }
    unsigned hex_digits() {
        at += 4;
        return std::stoul(std::string(at - 4, 4), nullptr, 16);
    }
    void append_code_point(std::string &text) {
        unsigned code = hex_digits();
        if (code >> 10 == 0x36 && at[0] == '\\' && at[1] == 'u') {  // a surrogate pair
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) + (hex_digits() & 0x3ff);
        }
        int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += char(extra ? 0xff80 >> extra | code >> 6 * extra : code);
        while (extra--) text += char(0x80 | (code >> 6 * extra & 0x3f));
    }
    std::string text() {
        expect("\"", "a string");
        std::string result;
        while (*at && *at != '"') {
            if (*at++ != '\\') {
                result += at[-1];
            } else if (*at++ == 'u') {
                append_code_point(result);
            } else {
                auto place = std::string("bfnrt").find(at[-1]);
                result += place < 5 ? "\b\f\n\r\t"[place] : at[-1];
            }
        }
        expect("\"", "a string");
        return result;
    }
    template <class Action> void each(Action action) {
        expect("[", "an array");
        if (take("]")) return;
        do action();
        while (take(","));
        expect("]", "an array");
    }
    template <class T> T integer() {
        skip();
        const char *start = at;
        int sign = take("-") ? -1 : 1;
        T number = 0;
        bool fits = *at >= '0' && *at <= '9';
        for (; fits && *at >= '0' && *at <= '9'; ++at)
            fits = !__builtin_mul_overflow(number, 10, &number) &&
                   !__builtin_add_overflow(number, sign * (*at - '0'), &number);
        if (*at == '.')
            for (++at; *at == '0';) ++at;
        if (fits && !(*at >= '0' && *at <= '9') && *at != 'e' && *at != 'E') return number;
        at = start;
        mismatch("an integer that fits its type");
    }
    template <class Node> Node *node() {
        if (take("null")) return nullptr;
        using Value = decltype(Node::val);
        Value content = value<Value>();
        if constexpr (std::is_constructible_v<Node, Value>) {
            return new Node(content);
        } else {
            Node *made = new Node();
            made->val = content;
            return made;
        }
    }
    template <class Node> Node *linked() {
        if (take("null")) return nullptr;
        Node *first = nullptr;
        std::vector<Node **> slots{&first};
        std::size_t filled = 0;
        each([&] {
            Node *made = node<Node>();
            if (filled < slots.size()) *slots[filled++] = made;
            if (!made) return;
            if constexpr (is_tree<Node *>) {
                slots.push_back(&(made->left = nullptr));
                slots.push_back(&(made->right = nullptr));
            } else {
                slots.push_back(&(made->next = nullptr));
            }
        });
        return first;
    }
    template <class T> T value() {
        if constexpr (std::is_same_v<T, bool>) {
            if (take("true")) return true;
            expect("false", "a boolean");
            return false;
        } else if constexpr (std::is_same_v<T, char>) {
            const char *start = (skip(), at);
            std::string letters = text();
            if (letters.size() != 1) at = start, mismatch("one character");
            return letters[0];
        } else if constexpr (is_integer<T>) {
            return integer<T>();
        } else if constexpr (std::is_floating_point_v<T>) {
            char *stop;
            T number = sizeof(T) > sizeof(double) ? std::strtold(at, &stop) : std::strtod(at, &stop);
            if (stop == at) skip(), mismatch("a number");
            at = stop;
            return number;
        } else if constexpr (std::is_same_v<T, std::string>) {
            return text();
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return *new std::string(text());
        } else if constexpr (std::is_pointer_v<T>) {
            using Node = std::remove_const_t<std::remove_pointer_t<T>>;
            if constexpr (std::is_same_v<Node, judge_node>) {
                if (table.exists) return take("null") ? nullptr : table.nodes.at(integer<std::size_t>());
            }
            if constexpr (is_tree<T> || is_list<T> || !std::is_same_v<Node, judge_node>) return linked<Node>();
            else mismatch("a node");
        } else if constexpr (is_pair<T>) {
            expect("[", "a pair");
            auto first = value<typename T::first_type>();
            expect(",", "a pair");
            T both{first, value<typename T::second_type>()};
            expect("]", "a pair");
            return both;
        } else {
            T items;
            each([&] { items.insert(items.end(), value<typename T::value_type>()); });
            return items;
        }
    }
};

struct Writer {
    std::FILE *file;
    bool keeps_line = false;  // a script may ask for the last line again
    std::string line, last_line;

    void put(const char *word) {
        std::fputs(word, file);
        if (keeps_line) line += word;
    }
    void end_line() {
        std::fputc('\n', file);
        last_line.swap(line);
        line.clear();
    }
    void text(const std::string &letters) {
        std::string quoted = "\"";
        for (unsigned char letter : letters) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                char escape[8];
                std::snprintf(escape, sizeof escape, "\\u%04x", letter);
                quoted += escape;
            } else {
                quoted += char(letter);
            }
        }
        put((quoted += '"').c_str());
    }
    template <class T> void integer(T number) {
        char buffer[48] = {}, *first = buffer + 47;
        if (number < 0) put("-");
        do *--first = char('0' + (number < 0 ? -(number % 10) : number % 10));
        while (number /= 10);
        put(first);
    }
    template <class Node> void linked(Node *first) {
        std::vector<Node *> order{first};
        for (std::size_t place = 0; place < order.size(); ++place) {
            Node *node = order[place];
            if (!node) continue;
            if (place > 4000000) fail("the returned list or tree has a cycle");
            if constexpr (is_tree<Node *>) order.insert(order.end(), {node->left, node->right});
            else order.push_back(node->next);
        }
        while (!order.empty() && !order.back()) order.pop_back();
        put("[");
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (place) put(",");
            if (order[place]) value(order[place]->val);
            else put("null");
        }
        put("]");
    }
    template <class T> void value(const T &result) {
        if constexpr (std::is_same_v<T, bool>) {
            put(result ? "true" : "false");
        } else if constexpr (std::is_same_v<T, char>) {
            text(std::string(1, result));
        } else if constexpr (is_integer<T>) {
            integer(result);
        } else if constexpr (std::is_floating_point_v<T>) {
            char digits[48];  // the fewest that read back as the same number
            using Read = std::conditional_t<std::is_same_v<T, float>, float, double>;
            for (int count = std::numeric_limits<Read>::digits10; count <= 17; ++count) {
                std::snprintf(digits, sizeof digits, "%.*g", count, double(result));
                if (Read(std::strtod(digits, nullptr)) == Read(result)) break;
            }
            put(digits);
        } else if constexpr (std::is_constructible_v<std::string, T>) {
            text(std::string(result));
        } else if constexpr (std::is_pointer_v<T>) {
            constexpr bool is_numbered = std::is_convertible_v<T, const judge_node *>;
            if constexpr (is_numbered) {
                if (table.exists) return result ? integer(table.number(result)) : put("null");
            }
            if constexpr (is_tree<T> || is_list<T> || !is_numbered) linked(result);
        } else if constexpr (is_pair<T>) {
            put("["), value(result.first), put(","), value(result.second), put("]");
        } else {
            const char *separator = "";
            put("[");
            for (const typename T::value_type &item : result) put(separator), value(item), separator = ",";
            put("]");
        }
    }
};

// One step of a script. Arguments that come with no script are a `#function` step.
struct Step {
    std::string kind, name;
    std::size_t count = 0;
    Reader reader{""};
    Writer writer{fdopen(3, "w")};
    std::string input;
    bool is_timed = false;
    std::clock_t reading = 0;

    std::clock_t now() { return is_timed ? std::clock() : 0; }
    template <class T> T argument() {
        if (!reader.take("$")) return reader.value<T>();
        return Reader{writer.last_line.c_str()}.value<T>();
    }
    template <class T> void reply(const T &result) { writer.value(result), writer.end_line(); }
    void reply_null() { writer.put("null"), writer.end_line(); }
    std::string word() {
        std::string letters;
        for (reader.skip(); *reader.at > ' '; ++reader.at) letters += *reader.at;
        return letters;
    }
};

template <class... Parameters, class Call> void call_with(Call call, Step &step) {
    step.reading -= step.now();
    // Braces fix the order. A constructor may keep a reference to its arguments, so they stay.
    auto &values = *new std::tuple<Parameters...>{step.argument<Parameters>()...};
    static std::vector<void *> &kept = *new std::vector<void *>;
    if (!step.writer.keeps_line) std::string().swap(step.input);
    step.reading += step.now();
    bool in_place = step.kind == "#prefix";
    if constexpr (!std::is_void_v<decltype(std::apply(call, values))>) {
        step.reply(std::apply(call, values));
    } else {
        std::apply(call, values);
        in_place = in_place || (step.kind == "#function" && sizeof...(Parameters) > 0);
        if (step.kind != "#function" || !in_place) step.reply_null();
    }
    if constexpr (sizeof...(Parameters) > 0) {
        if (in_place) step.reply(std::get<0>(values));
    }
    if (step.kind == "#call") delete &values;
    else kept.push_back(&values);
}

// A form is a null pointer whose type lists the parameters. These find that of a lone function.
template <class R, class... P> auto form_of(R (*)(P...)) -> void (*)(P...);
template <class R, class C, class... P> auto form_of(R (C::*)(P...)) -> void (*)(P...);
template <class R, class C, class... P> auto form_of(R (C::*)(P...) const) -> void (*)(P...);

// False if the case has another number of arguments, or if this overload is private.
template <class... Parameters, class Call> bool try_form(void (*)(Parameters...), Call call, Step &step) {
    if constexpr (std::is_invocable_v<Call, std::decay_t<Parameters> &...>) {
        if (step.count != sizeof...(Parameters)) return false;
        call_with<std::decay_t<Parameters>...>(call, step);
        return true;
    }
    return false;
}

template <class Call, class... Forms> bool try_forms(Step &step, Call call, Forms... forms) {
    return (try_form(forms, call, step) || ...);
}

template <class Node> void make_table(Step &step) {
    step.word();
    std::size_t count = step.reader.integer<std::size_t>();
    while (*step.reader.at != '\n') ++step.reader.at;
    table.exists = true;
    while (table.nodes.size() < count) {
        if constexpr (std::is_default_constructible_v<Node>) table.number(new Node());
        else table.number(new Node(decltype(Node::val)()));
    }
    auto read = [&](auto &...fields) {
        ((step.reader.take(","), fields = step.reader.value<std::decay_t<decltype(fields)>>()), ...);
    };
    for (Node *node : table.nodes) step.reader.take("["), read(JUDGE_FIELDS(node)), step.reader.take("]");
}

template <class Node> void dump_table(Writer &writer) {
    auto write = [&](auto &first, auto &...rest) {
        writer.value(first), ((writer.put(","), writer.value(rest)), ...);
    };
    writer.put("[");
    for (std::size_t number = 0; number < table.nodes.size(); ++number) {
        Node *node = table.nodes[number];
        writer.put(number ? ",[" : "["), write(JUDGE_FIELDS(node)), writer.put("]");
    }
    writer.put("]"), writer.end_line();
    table = Table();
}

// `perform` makes the call that a step asks for, and returns false if there is no such call.
template <class Perform> void run(Perform perform) {
    Step step;
    step.reading = -std::clock();
    char block[1 << 16];
    while (std::size_t size = std::fread(block, 1, sizeof block, stdin)) step.input.append(block, size);
    step.reader.at = step.input.c_str();
    step.is_timed = step.reader.take("#timed\n");
    auto call = [&] {
        if (!perform(step))
            fail("the case has " + std::to_string(step.count) + " arguments, and no public form of " +
                 (step.kind == "#call" ? step.name : step.kind == "#new" ? "the constructor" : "the function") +
                 " takes that many");
    };
    for (const char *at = step.reader.at; *at; ++at) step.count += *at == '\n';
    step.reading += step.now();
    if (!(step.writer.keeps_line = *step.reader.at == '#')) {
        step.kind = "#function";
        call();
    }
    while (step.writer.keeps_line && !(step.kind = step.word()).empty()) {
        // The replies so far show which case failed.
        if (step.kind != "#call") std::fflush(step.writer.file);
        if (step.kind == "#nodes") {
            step.reading -= step.now();
            make_table<judge_node>(step);
            step.reading += step.now();
        } else if (step.kind == "#dump") {
            dump_table<judge_node>(step.writer);
        } else {
            if (step.kind == "#call") step.name = step.word();
            step.count = step.reader.integer<std::size_t>();
            call();
        }
    }
    if (step.is_timed) std::fprintf(step.writer.file, "#read %ld\n", long(step.reading));
    std::fflush(step.writer.file);
}

}  // namespace judge_driver
