// Calls a pasted Go function or class by the script on stdin, and replies on descriptor 3.
// It is a file of the solution's own package, so each of its names starts with `judge`.
// The build appends `main`.
package main

import (
	judgeIO "io"
	judgeOS "os"
	judgeReflect "reflect"
	judgeStrconv "strconv"
	judgeStrings "strings"
	judgeSyscall "syscall"
	judgeUTF16 "unicode/utf16"
)

type judgeValue = judgeReflect.Value

const judgeMostNodes = 4000000

var (
	judgeLines     []string
	judgeLastReply string
	// From `#nodes` to `#dump`, a node is read and written as its number in judgeTable.
	judgeNumbers map[uintptr]int
	judgeTable   []judgeValue
	judgeFields  []string
	judgeIsTimed bool
	judgeReading int64 // nanoseconds of CPU time
)

func judgeClock() int64 {
	var usage judgeSyscall.Rusage
	judgeSyscall.Getrusage(judgeSyscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// Adds the time of an action to that of reading.
func judgeTimed(action func()) {
	if judgeIsTimed {
		judgeReading -= judgeClock()
		defer func() { judgeReading += judgeClock() }()
	}
	action()
}

func judgeNextLine() *judgeReader {
	line := judgeLines[0]
	judgeLines[0], judgeLines = "", judgeLines[1:] // the text is to take none of the solution's memory
	if line == "$" {
		line = judgeLastReply
	}
	return &judgeReader{line}
}

func judgeField(node judgeValue, name string) judgeValue {
	return node.Elem().FieldByNameFunc(func(own string) bool { return judgeStrings.EqualFold(own, name) })
}

// The fields that link a plain list or tree.
func judgeLinks(node judgeReflect.Type) []string {
	if _, isTree := node.Elem().FieldByName("Left"); isTree {
		return []string{"Left", "Right"}
	}
	return []string{"Next"}
}

// The JSON that is still to be read.
type judgeReader struct{ rest string }

func (reader *judgeReader) take(word string) bool {
	reader.rest = judgeStrings.TrimLeft(reader.rest, " ")
	found := judgeStrings.HasPrefix(reader.rest, word)
	if found {
		reader.rest = reader.rest[len(word):]
	}
	return found
}

func (reader *judgeReader) require(fits bool, kind judgeReflect.Type) {
	if !fits {
		if len(reader.rest) > 40 {
			reader.rest = reader.rest[:40] + "..."
		}
		panic("the function takes " + kind.String() + ", but the case has " + reader.rest)
	}
}

func (reader *judgeReader) list(kind judgeReflect.Type, item func()) {
	reader.require(reader.take("["), kind)
	for !reader.take("]") {
		item()
		reader.take(",")
	}
}

// Reads the rest of a string whose opening quote has been taken.
func (reader *judgeReader) text() string {
	var text []byte
	for {
		end := judgeStrings.IndexAny(reader.rest, "\"\\")
		text = append(text, reader.rest[:end]...)
		if reader.rest = reader.rest[end:]; reader.take("\"") {
			return string(text)
		}
		var units []uint16
		for judgeStrings.HasPrefix(reader.rest, "\\u") {
			unit, _ := judgeStrconv.ParseUint(reader.rest[2:6], 16, 16)
			units, reader.rest = append(units, uint16(unit)), reader.rest[6:]
		}
		if units == nil {
			units = []uint16{uint16("\b\f\n\r\t\"\\/"[judgeStrings.IndexByte("bfnrt\"\\/", reader.rest[1])])}
			reader.rest = reader.rest[2:]
		}
		text = append(text, string(judgeUTF16.Decode(units))...)
	}
}

func (reader *judgeReader) read(into judgeValue) {
	kind, start := into.Type(), *reader
	isPointer, isSlice := kind.Kind() == judgeReflect.Ptr, kind.Kind() == judgeReflect.Slice
	switch {
	case (isPointer || isSlice) && reader.take("null"):
	case isPointer && judgeNumbers != nil:
		var number int
		reader.read(judgeReflect.ValueOf(&number).Elem())
		into.Set(judgeTable[number])
	case isPointer:
		reader.nodes(into)
	case isSlice:
		into.Set(judgeReflect.MakeSlice(kind, 0, 0))
		zero := judgeReflect.Zero(kind.Elem())
		reader.list(kind, func() {
			into.Set(judgeReflect.Append(into, zero))
			reader.read(into.Index(into.Len() - 1))
		})
		into.SetCap(into.Len())
	case reader.take("\""):
		text := reader.text()
		if kind.Kind() == judgeReflect.String {
			into.SetString(text)
			return
		}
		characters := []rune(text)
		isCharacter := kind.Kind() == judgeReflect.Int32 || kind.Kind() == judgeReflect.Uint8 && len(text) == 1
		start.require(isCharacter && len(characters) == 1, kind)
		into.Set(judgeReflect.ValueOf(characters[0]).Convert(kind))
	default:
		end := judgeStrings.IndexAny(reader.rest, ",]")
		if end < 0 {
			end = len(reader.rest)
		}
		reader.require(judgeSetScalar(into, judgeStrings.TrimSpace(reader.rest[:end])), kind)
		reader.rest = reader.rest[end:]
	}
}

// Returns whether the word fits the type.
func judgeSetScalar(into judgeValue, word string) bool {
	switch {
	case into.CanInt():
		number, err := judgeStrconv.ParseInt(word, 10, into.Type().Bits())
		into.SetInt(number)
		return err == nil
	case into.CanUint():
		number, err := judgeStrconv.ParseUint(word, 10, into.Type().Bits())
		into.SetUint(number)
		return err == nil
	case into.CanFloat():
		number, err := judgeStrconv.ParseFloat(word, 64)
		into.SetFloat(number)
		return err == nil
	case into.Kind() == judgeReflect.Bool:
		truth, err := judgeStrconv.ParseBool(word)
		into.SetBool(truth)
		return err == nil
	}
	return false
}

// Reads a list, or a tree level by level.
func (reader *judgeReader) nodes(into judgeValue) {
	kind, vacant := into.Type(), []judgeValue{into}
	reader.require(kind.Elem().Kind() == judgeReflect.Struct, kind)
	links := judgeLinks(kind)
	reader.list(kind, func() {
		isNull := reader.take("null")
		if !isNull {
			reader.require(len(vacant) > 0, kind)
			node := judgeReflect.New(kind.Elem())
			reader.read(node.Elem().FieldByName("Val"))
			vacant[0].Set(node)
			for _, link := range links {
				vacant = append(vacant, node.Elem().FieldByName(link))
			}
		}
		if len(vacant) > 0 {
			vacant = vacant[1:]
		}
	})
}

func judgeNumberOf(node judgeValue) int {
	if _, known := judgeNumbers[node.Pointer()]; !known {
		judgeNumbers[node.Pointer()] = len(judgeTable)
		judgeTable = append(judgeTable, node.Elem().Addr())
	}
	return judgeNumbers[node.Pointer()]
}

// The values of a list, or of a tree level by level; an invalid one for a missing node.
func judgeNodeValues(first judgeValue) (values []judgeValue) {
	links, order, end := judgeLinks(first.Type()), []judgeValue{first}, 0
	for at := 0; at < len(order); at++ {
		if at > judgeMostNodes {
			panic("the returned list or tree has a cycle")
		}
		if order[at].IsNil() {
			values = append(values, judgeValue{})
			continue
		}
		values, end = append(values, order[at].Elem().FieldByName("Val")), at+1
		for _, link := range links {
			order = append(order, order[at].Elem().FieldByName(link))
		}
	}
	return values[:end]
}

func judgeWriteList(out []byte, count int, item func(int) judgeValue) []byte {
	out = append(out, '[')
	for at := 0; at < count; at++ {
		if at > 0 {
			out = append(out, ',')
		}
		out = judgeWrite(out, item(at))
	}
	return append(out, ']')
}

func judgeWriteText(out []byte, text string) []byte {
	out = append(out, '"')
	for _, character := range text {
		if character < ' ' || character == '"' || character == '\\' {
			out = append(out, "\\u"+judgeStrconv.FormatInt(0x10000+int64(character), 16)[1:]...)
		} else {
			out = append(out, string(character)...)
		}
	}
	return append(out, '"')
}

func judgeWrite(out []byte, value judgeValue) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid(), kind == judgeReflect.Ptr && judgeNumbers != nil && value.IsNil():
		return append(out, "null"...)
	case kind == judgeReflect.Ptr && judgeNumbers != nil:
		return judgeStrconv.AppendInt(out, int64(judgeNumberOf(value)), 10)
	case kind == judgeReflect.Ptr:
		values := judgeNodeValues(value)
		return judgeWriteList(out, len(values), func(at int) judgeValue { return values[at] })
	case kind == judgeReflect.Slice, kind == judgeReflect.Array:
		return judgeWriteList(out, value.Len(), value.Index)
	case kind == judgeReflect.Interface:
		return judgeWrite(out, value.Elem())
	case kind == judgeReflect.String:
		return judgeWriteText(out, value.String())
	case kind == judgeReflect.Uint8:
		return judgeWriteText(out, string(rune(value.Uint())))
	case kind == judgeReflect.Bool:
		return judgeStrconv.AppendBool(out, value.Bool())
	case value.CanInt():
		return judgeStrconv.AppendInt(out, value.Int(), 10)
	case value.CanUint():
		return judgeStrconv.AppendUint(out, value.Uint(), 10)
	case value.CanFloat():
		number := judgeStrconv.FormatFloat(value.Float(), 'f', -1, 64)
		return append(out, judgeStrings.NewReplacer("+", "", "Inf", "Infinity").Replace(number)...)
	}
	panic("the function returns " + value.Type().String() + ", which a case cannot hold")
}

// Reads the arguments and calls the function. Returns the result, if any, and the arguments.
func judgeCall(function judgeValue, count int, arguments ...judgeValue) (judgeValue, []judgeValue) {
	kind := function.Type()
	if wanted := kind.NumIn() - len(arguments); wanted != count {
		panic("the function takes " + judgeStrconv.Itoa(wanted) + " arguments, but the case has " + judgeStrconv.Itoa(count))
	}
	judgeTimed(func() {
		for len(arguments) < kind.NumIn() {
			argument := judgeReflect.New(kind.In(len(arguments))).Elem()
			judgeNextLine().read(argument)
			arguments = append(arguments, argument)
		}
	})
	if results := function.Call(arguments); len(results) > 0 {
		return results[0], arguments
	}
	return judgeValue{}, arguments
}

func judgeReadTable(node judgeReflect.Type, count int) {
	judgeNumbers, judgeTable = map[uintptr]int{}, nil
	for len(judgeTable) < count {
		judgeNumberOf(judgeReflect.New(node))
	}
	for _, each := range judgeTable {
		row, at := judgeNextLine(), 0
		row.list(node, func() { row.read(judgeField(each, judgeFields[at])); at++ })
	}
}

func judgeWriteTable() []byte {
	out := []byte{'['}
	for at := 0; at < len(judgeTable); at++ {
		if at > 0 {
			out = append(out, ',')
		}
		node := judgeTable[at]
		out = judgeWriteList(out, len(judgeFields), func(place int) judgeValue { return judgeField(node, judgeFields[place]) })
	}
	judgeNumbers = nil
	return append(out, ']')
}

// The target is the function, or the constructor. Methods are listed by their names in lower case.
func judgeRun(target, node interface{}, methods map[string]interface{}) {
	started := judgeClock()
	input, _ := judgeIO.ReadAll(judgeOS.Stdin)
	judgeLines = judgeStrings.FieldsFunc(string(input), func(character rune) bool { return character == '\n' })
	if judgeIsTimed = len(judgeLines) > 0 && judgeLines[0] == "#timed"; judgeIsTimed {
		judgeNextLine()
		judgeReading = judgeClock() - started
	}
	if len(judgeLines) == 0 || judgeLines[0][0] != '#' {
		judgeLines = append([]string{"#function " + judgeStrconv.Itoa(len(judgeLines))}, judgeLines...)
	}
	reply := func(line []byte) {
		judgeLastReply = string(line)
		for line = append(line, '\n'); len(line) > 0; {
			written, err := judgeSyscall.Write(3, line)
			if err != nil {
				panic(err)
			}
			line = line[written:]
		}
	}
	var object judgeValue
	for len(judgeLines) > 0 {
		words := judgeStrings.Fields(judgeNextLine().rest)
		count, _ := judgeStrconv.Atoi(words[len(words)-1])
		switch words[0] {
		case "#function", "#prefix":
			result, arguments := judgeCall(judgeReflect.ValueOf(target), count)
			if !result.IsValid() && count > 0 {
				result = arguments[0]
			}
			reply(judgeWrite(nil, result))
			if words[0] == "#prefix" {
				reply(judgeWrite(nil, arguments[0]))
			}
		case "#new":
			made, _ := judgeCall(judgeReflect.ValueOf(target), count)
			if object = made; made.Kind() != judgeReflect.Ptr {
				object = judgeReflect.New(made.Type())
				object.Elem().Set(made)
			}
			reply([]byte("null"))
		case "#call":
			method, found := methods[judgeStrings.ToLower(judgeStrings.ReplaceAll(words[1], "_", ""))]
			if !found {
				panic("the case calls " + words[1] + ", but there is no such method")
			}
			result, _ := judgeCall(judgeReflect.ValueOf(method), count, object)
			reply(judgeWrite(nil, result))
		case "#nodes":
			count, _ = judgeStrconv.Atoi(words[2])
			judgeFields = words[3:]
			judgeTimed(func() { judgeReadTable(judgeReflect.TypeOf(node), count) })
		case "#dump":
			reply(judgeWriteTable())
		}
	}
	if judgeIsTimed {
		reply([]byte("#read " + judgeStrconv.FormatInt(judgeReading/1000, 10)))
	}
}
