//! Reading a list of names as people paste it: a line each, numbered, parted by commas, or cells of a spreadsheet.

/// Words that head a column, and are nobody's name.
const GIVEN: [&str; 6] = ["first", "first name", "firstname", "given name", "forename", "preferred name"];
const FAMILY: [&str; 5] = ["last", "last name", "lastname", "family name", "surname"];
const WHOLE: [&str; 12] = [
    "name",
    "names",
    "full name",
    "student",
    "students",
    "student name",
    "pupil",
    "pupils",
    "pupil name",
    "player",
    "players",
    "child",
];

/// Capitals do not matter.
pub fn is_same(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// The names in their order, with any that come twice. A line such as "Lee, Ana" is Ana Lee.
pub fn read(text: &str) -> Vec<String> {
    let lines = text.split(['\n', '\r', '\u{2028}']).map(|line| line.trim_matches([' ', '\u{feff}']));
    let lines: Vec<&str> = lines.filter(|line| line.contains(char::is_alphabetic) && !line.ends_with(':')).collect();
    let parts_cells = |sign: &char| lines.iter().any(|line| cells(line, *sign).len() > 1);
    let separator = ['\t', ';', ','].into_iter().find(parts_cells).filter(|sign| *sign != ',' || !is_column(&lines));
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| cells(line, separator.unwrap_or('\t'))).collect();
    // A title may stand above the heads of the columns.
    let head = rows.iter().take(3).enumerate().find_map(|(place, row)| Some((place, name_columns(row)?)));
    let names: Vec<String> = match head {
        Some((place, columns)) if rows[place].len() > 1 || separator != Some(',') => {
            let name = |row: &Vec<&str>| joined(columns.iter().filter_map(|column| row.get(*column).copied()));
            rows[place + 1..].iter().map(name).collect()
        }
        Some((place, _)) => without_head(&rows[place + 1..], separator),
        None => without_head(&rows, separator),
    };
    names.into_iter().filter(|name| name.contains(char::is_alphabetic)).collect()
}

/// The name in at most so many letters. Its later words become initials, from the last, as far as that is needed.
pub fn shortened(name: &str, longest: usize) -> String {
    let mut words: Vec<String> = name.split(' ').map(str::to_owned).collect();
    for place in (1..words.len()).rev() {
        if words.join(" ").chars().count() > longest {
            words[place] = words[place].chars().take(1).chain(['.']).collect();
        }
    }
    words.join(" ").chars().take(longest).collect()
}

/// Whether there is a name a line, though a few may be written as "Lee, Ana".
fn is_column(lines: &[&str]) -> bool {
    let is_inverted = |line: &&&str| match cells(line, ',')[..] {
        [family, given] => [family, given].iter().any(|part| !person(part).contains(' ')),
        _ => false,
    };
    let with_comma: Vec<&&str> = lines.iter().filter(|line| cells(line, ',').len() > 1).collect();
    2 * with_comma.len() < lines.len() && with_comma.iter().all(is_inverted)
}

/// The columns that make up a name, if the row heads a table.
fn name_columns(row: &[&str]) -> Option<Vec<usize>> {
    let find = |heads: &[&str]| {
        row.iter().position(|cell| heads.iter().any(|head| is_same(head, &unquoted(cell).replace('_', " "))))
    };
    match (find(&GIVEN).or_else(|| find(&WHOLE)), find(&FAMILY)) {
        (None, None) => None,
        (given, family) => Some(given.into_iter().chain(family).collect()),
    }
}

/// Several rows are a table, with a player in each, unless they look like one list that runs over several lines.
fn without_head(rows: &[Vec<&str>], separator: Option<char>) -> Vec<String> {
    let wordy = |row: &Vec<&'_ str>| -> Vec<String> {
        row.iter().map(|cell| person(cell)).filter(|name| name.contains(char::is_alphabetic)).collect()
    };
    // A class such as 5B, or a date, is no part of a name.
    let parts = |row: &Vec<&str>| {
        let mut parts = wordy(row);
        let mut place = 0..;
        parts.retain(|part| place.next() == Some(0) || !part.contains(|sign: char| sign.is_ascii_digit()));
        parts
    };
    let pairs = rows.iter().filter(|row| parts(row).len() == 2).count();
    let is_table = rows.len() > 1
        && (separator == Some('\t') || rows.iter().all(|row| parts(row).len() <= 2) && 2 * pairs > rows.len());
    if !is_table {
        let is_sentence = separator.is_some() || rows.len() == 1;
        let listed = rows.iter().flatten().flat_map(|cell| items(cell, is_sentence));
        return listed.map(|item| person(&item)).filter(|name| !name.starts_with(char::is_numeric)).collect();
    }
    // With a first cell of two words in every row, the second is something else.
    let is_whole = rows.iter().all(|row| parts(row).first().is_none_or(|name| name.contains(' ')));
    let name = |row: &Vec<&str>| {
        let mut parts = parts(row);
        let is_inverted = separator == Some(',') && row.last().is_some_and(|cell| cell.starts_with(' '));
        parts.truncate(if is_whole && !is_inverted { 1 } else { 2 });
        if is_inverted {
            parts.reverse();
        }
        parts.join(" ")
    };
    rows.iter().map(name).collect()
}

/// Splits a line at each separator that is not between quotes.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let splits = |sign: char| {
        is_quoted ^= sign == '"';
        sign == separator && !is_quoted
    };
    line.split(splits).collect()
}

/// Splits "1. Ana 2. Bo" at its numbers and, in a sentence, "Ana and Bo" too.
fn items(cell: &str, is_sentence: bool) -> Vec<String> {
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u16>().is_ok());
    let words: Vec<&str> = cell.split_whitespace().collect();
    words
        .split(|word| is_number(word) || is_sentence && ["and", "&"].contains(word))
        .map(|item| item.join(" "))
        .collect()
}

fn joined<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    cells.map(person).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// One cell, without its number or bullet, its quotes or an email address.
fn person(cell: &str) -> String {
    let is_address =
        |word: &str| word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let words: Vec<&str> = cell.split_whitespace().filter(|word| !is_address(word)).collect();
    let text = words.join(" ");
    let name =
        unquoted(text.trim_start_matches(|sign: char| sign.is_ascii_digit() || " .):(#-–—*•·◦▪☐[]".contains(sign)));
    // The figure of "5B" is not the number of a line.
    let is_glued = text.strip_suffix(name).is_some_and(|start| start.ends_with(|sign: char| sign.is_ascii_digit()));
    let name = if is_glued { &text } else { name }.trim_end_matches([',', ';', ' ']);
    // A sentence's full stop goes, and an initial's stays.
    let is_word = |rest: &&str| rest.rsplit([' ', '.']).next().is_some_and(|word| word.chars().count() > 1);
    let name = name.strip_suffix('.').filter(is_word).unwrap_or(name);
    match name.split_once(", ") {
        Some((family, given)) => format!("{given} {family}"),
        None => name.to_owned(),
    }
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).trim()
}
