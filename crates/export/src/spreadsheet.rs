//! CSV for a spreadsheet.

/// Users' text as a cell. A spreadsheet makes a formula, a number or a date of what does not start with a letter, unless
/// an apostrophe comes first.
pub fn text(text: &str) -> String {
    let is_safe = text.starts_with(char::is_alphabetic) && !["true", "false"].contains(&text.to_lowercase().as_str());
    let cell = if is_safe || text.is_empty() { text.to_owned() } else { format!("'{text}") };
    // In some countries a spreadsheet splits at semicolons.
    if cell.contains([',', ';', '"', '\t', '\r', '\n']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
