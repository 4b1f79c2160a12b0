// Calls a pasted C++ function: JSON arguments on stdin, one JSON result on descriptor 3.
// It comes after the user's code, so it includes few headers and keeps its names in a namespace.
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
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
            return linked<std::remove_const_t<std::remove_pointer_t<T>>>();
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

    void put(const char *word) { std::fputs(word, file); }
    void text(const std::string &letters) {
        put("\"");
        for (unsigned char letter : letters) {
            if (letter < ' ' || letter == '"' || letter == '\\') std::fprintf(file, "\\u%04x", letter);
            else std::fputc(letter, file);
        }
        put("\"");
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
            linked(result);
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

template <class... Parameters, class Call> void call_with(Call call, std::string &input) {
    Reader reader{input.c_str()};
    std::tuple<Parameters...> values{reader.value<Parameters>()...};  // braces fix the order
    std::string().swap(input);
    Writer writer{fdopen(3, "w")};
    if constexpr (!std::is_void_v<decltype(std::apply(call, values))>) {
        writer.value(std::apply(call, values));
    } else {
        std::apply(call, values);
        if constexpr (sizeof...(Parameters) > 0) writer.value(std::get<0>(values));
        else writer.put("null");
    }
    writer.put("\n");
    std::fflush(writer.file);
}

// A form is a null pointer whose type lists the parameters. These find that of a lone function.
template <class R, class... P> auto form_of(R (*)(P...)) -> void (*)(P...);
template <class R, class C, class... P> auto form_of(R (C::*)(P...)) -> void (*)(P...);
template <class R, class C, class... P> auto form_of(R (C::*)(P...) const) -> void (*)(P...);

// False if the case has another number of arguments, or if this overload is private.
template <class... Parameters, class Call>
bool try_form(void (*)(Parameters...), Call call, std::string &input, std::size_t count) {
    if constexpr (std::is_invocable_v<Call, std::decay_t<Parameters> &...>) {
        if (count != sizeof...(Parameters)) return false;
        call_with<std::decay_t<Parameters>...>(call, input);
        return true;
    }
    return false;
}

template <class Call, class... Forms> void run(Call call, Forms... forms) {
    std::string input;
    char block[1 << 16];
    while (std::size_t size = std::fread(block, 1, sizeof block, stdin)) input.append(block, size);
    std::size_t count = 0;
    for (char letter : input) count += letter == '\n';
    if (!(try_form(forms, call, input, count) || ...))
        fail("the case has " + std::to_string(count) +
             " arguments, and no public form of the function takes that many");
}

}  // namespace judge_driver
