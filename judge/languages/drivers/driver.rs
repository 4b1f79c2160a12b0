// Calls a pasted Rust function or type by the script on stdin, and replies on descriptor 3.
// It is a module of the solution's crate. The build writes `main`, and uses the macros for nodes.
use std::fmt::Write as _;
use std::io::{Read as _, Write as _};
use std::os::unix::io::FromRawFd;

pub mod supplied {
    pub use std::{cell::RefCell, cmp::Ordering, cmp::Reverse, collections::*, rc::Rc};
}

pub fn fail(message: String) -> ! {
    panic!("{}", message)
}

/// The JSON that is still to be read.
pub struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    pub fn take(&mut self, word: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(word);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.0.split_at(self.0.find([',', ']']).unwrap_or(self.0.len()));
        self.0 = rest;
        word.trim()
    }
}

/// A type that a case can hold. Reading gives None if the JSON does not fit it.
pub trait Json: Sized {
    fn read(reader: &mut Reader) -> Option<Self>;
    fn write(&self, out: &mut String);
}

macro_rules! scalars {
    ($($kind:ty)*) => {$(
        impl Json for $kind {
            fn read(reader: &mut Reader) -> Option<Self> {
                reader.word().parse().ok()
            }
            fn write(&self, out: &mut String) {
                out.push_str(&self.to_string().replace("inf", "Infinity"));
            }
        }
    )*};
}
scalars!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Json for () {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.take("null").then(|| ())
    }
    fn write(&self, out: &mut String) {
        out.push_str("null");
    }
}

impl Json for String {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut rest = reader.0.trim_start().strip_prefix('"')?.chars();
        let mut units = Vec::new();
        loop {
            match rest.next()? {
                '"' => break,
                '\\' => units.push(match rest.next()? {
                    'u' => u16::from_str_radix(&rest.by_ref().take(4).collect::<String>(), 16).ok()?,
                    letter => b"\x08\x0c\n\r\t\"\\/"["bfnrt\"\\/".find(letter)?] as u16,
                }),
                character => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            }
        }
        reader.0 = rest.as_str();
        Some(String::from_utf16_lossy(&units))
    }
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' | '\0'..='\x1f' => write!(out, "\\u{:04x}", character as u32).unwrap(),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

impl Json for char {
    fn read(reader: &mut Reader) -> Option<Self> {
        String::read(reader)?.parse().ok()
    }
    fn write(&self, out: &mut String) {
        Json::write(&self.to_string(), out)
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut items = Vec::new();
        reader.take("[").then(|| ())?;
        while !reader.take("]") {
            items.push(T::read(reader)?);
            reader.take(",");
        }
        Some(items)
    }
    fn write(&self, out: &mut String) {
        out.push('[');
        for (at, item) in self.iter().enumerate() {
            out.push_str(if at > 0 { "," } else { "" });
            item.write(out);
        }
        out.push(']');
    }
}

impl Json for Option<i32> {
    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.take("null") { Some(None) } else { i32::read(reader).map(Some) }
    }
    fn write(&self, out: &mut String) {
        match self {
            Some(number) => number.write(out),
            None => out.push_str("null"),
        }
    }
}

extern "C" {
    fn clock() -> std::os::raw::c_long; // microseconds of CPU time
}

pub struct Script {
    reading: Option<std::os::raw::c_long>, // None unless it is timed
    lines: std::vec::IntoIter<String>,
    last_reply: String,
    replies: std::fs::File,
    pub words: Vec<String>, // of the present step's header
}

impl Script {
    pub fn from_stdin() -> Self {
        let started = unsafe { clock() };
        let mut input = String::new();
        std::io::stdin().read_to_string(&mut input).unwrap();
        let is_timed = input.starts_with("#timed\n");
        let input = input.trim_start_matches("#timed\n");
        let mut lines: Vec<_> = input.lines().filter(|line| !line.is_empty()).map(String::from).collect();
        if !input.starts_with('#') {
            lines.insert(0, format!("#function {}", lines.len()));
        }
        let replies = unsafe { std::fs::File::from_raw_fd(3) };
        let reading = is_timed.then(|| unsafe { clock() } - started);
        Script { reading, lines: lines.into_iter(), last_reply: String::new(), replies, words: Vec::new() }
    }

    /// Returns the next step: its header's first word, or a method's name in lower case.
    pub fn next_step(&mut self) -> Option<String> {
        if let (Some(time), 0) = (self.reading, self.lines.len()) {
            writeln!(self.replies, "#read {}", time).unwrap();
        }
        self.words = self.lines.next()?.split(' ').map(String::from).collect();
        let is_call = self.words[0] == "#call";
        Some(self.words[is_call as usize].replace('_', "").to_lowercase())
    }

    pub fn expect_arguments(&self, wanted: usize) {
        let given = &self.words[self.words.len() - 1];
        if *given != wanted.to_string() {
            fail(format!("the function takes {} arguments, but the case has {}", wanted, given));
        }
    }

    pub fn argument<T: Json>(&mut self, kind: &str) -> T {
        self.reading = self.reading.map(|time| time - unsafe { clock() });
        let line = self.lines.next().unwrap();
        let line = if line == "$" { &self.last_reply } else { &line };
        let value = T::read(&mut Reader(line))
            .unwrap_or_else(|| fail(format!("the function takes {}, but the case has {:.40}", kind, line)));
        self.reading = self.reading.map(|time| time + unsafe { clock() });
        value
    }

    pub fn reply<T: Json>(&mut self, value: &T) {
        self.last_reply.clear();
        value.write(&mut self.last_reply);
        self.replies.write_all(format!("{}\n", self.last_reply).as_bytes()).unwrap();
    }
}

#[macro_export]
macro_rules! judge_list_node {
    () => {
        impl Json for Option<Box<crate::ListNode>> {
            fn read(reader: &mut Reader) -> Option<Self> {
                let values = if reader.take("null") { Vec::new() } else { Vec::read(reader)? };
                let link = |next, val| Some(Box::new(crate::ListNode { val, next }));
                Some(values.into_iter().rev().fold(None, link))
            }
            fn write(&self, out: &mut String) {
                let nodes = std::iter::successors(self.as_ref(), |node| node.next.as_ref());
                nodes.map(|node| node.val).collect::<Vec<_>>().write(out)
            }
        }
    };
}

#[macro_export]
macro_rules! judge_tree_node {
    () => {
        use supplied::{HashMap, Rc, RefCell};
        type Tree = Rc<RefCell<crate::TreeNode>>;
        const MOST_NODES: usize = 4_000_000;

        /// From `#nodes` to `#dump`, a node is read and written as its number in this table.
        #[derive(Default)]
        struct Table(Vec<Tree>, HashMap<usize, i32>);
        thread_local!(static TABLE: RefCell<Option<Table>> = RefCell::new(None));

        fn in_table<T>(action: impl FnOnce(&mut Table) -> T) -> Option<T> {
            TABLE.with(|table| table.borrow_mut().as_mut().map(action))
        }

        fn leaf(val: i32) -> Tree {
            Rc::new(RefCell::new(crate::TreeNode { val, left: None, right: None }))
        }

        impl Table {
            fn number(&mut self, node: &Option<Tree>) -> Option<i32> {
                let (node, nodes) = (node.as_ref()?, &mut self.0);
                Some(*self.1.entry(Rc::as_ptr(node) as usize).or_insert_with(|| {
                    nodes.push(node.clone());
                    nodes.len() as i32 - 1
                }))
            }

            fn node(&self, number: Option<i32>) -> Option<Tree> {
                Some(self.0[number? as usize].clone())
            }
        }

        pub fn read_table(script: &mut Script) {
            let mut table = Table::default();
            for _ in 0..script.words[2].parse::<usize>().unwrap() {
                table.number(&Some(leaf(0)));
            }
            for node in &table.0 {
                let row: Vec<Option<i32>> = script.argument("TreeNode");
                let (left, right) = (table.node(row[1]), table.node(row[2]));
                *node.borrow_mut() = crate::TreeNode { val: row[0].unwrap(), left, right };
            }
            TABLE.with(|place| place.replace(Some(table)));
        }

        pub fn write_table(script: &mut Script) {
            let (mut table, mut rows) = (TABLE.with(RefCell::take).unwrap(), Vec::new());
            while let Some(node) = table.0.get(rows.len()).cloned() {
                let node = node.borrow();
                rows.push(vec![Some(node.val), table.number(&node.left), table.number(&node.right)]);
            }
            script.reply(&rows);
        }

        impl Json for Option<Tree> {
            fn read(reader: &mut Reader) -> Option<Self> {
                if let Some(node) = in_table(|table| Some(table.node(Json::read(reader)?))) {
                    return node;
                }
                let values = if reader.take("null") { Vec::new() } else { Vec::<Option<i32>>::read(reader)? };
                let nodes: Vec<_> = values.into_iter().map(|value| value.map(leaf)).collect();
                let mut children = nodes.iter().skip(1).cloned();
                for node in nodes.iter().flatten() {
                    node.borrow_mut().left = children.next().flatten();
                    node.borrow_mut().right = children.next().flatten();
                }
                Some(nodes.first().cloned().flatten())
            }
            fn write(&self, out: &mut String) {
                if let Some(number) = in_table(|table| table.number(self)) {
                    return number.write(out);
                }
                let (mut order, mut values) = (vec![self.clone()], Vec::new());
                while let Some(node) = order.get(values.len()).cloned() {
                    if order.len() > MOST_NODES {
                        fail("the returned tree has a cycle".into());
                    }
                    let node = node.as_ref().map(|node| node.borrow());
                    values.push(node.as_ref().map(|node| node.val));
                    order.extend(node.iter().flat_map(|node| [node.left.clone(), node.right.clone()]));
                }
                while values.last() == Some(&None) {
                    values.pop();
                }
                values.write(out)
            }
        }
    };
}
