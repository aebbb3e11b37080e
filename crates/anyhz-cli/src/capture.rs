//! Reads frame times from a PresentMon or MangoHud log, or from a plain column of milliseconds.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;

const MAX_MIB: u64 = 512;

/// A day.
const MAX_FRAME_MS: f64 = 86_400_000.0;

/// The header comes within this many lines, after any titles or system information.
const MAX_PREAMBLE: usize = 100;

/// How many rows are read to tell the unit of a log.
const UNIT_SAMPLE: usize = 100;

/// Names of the column of frame times, the best first, as `simplified` gives them.
const TIME_COLUMNS: [&str; 6] =
    ["msbetweenpresents", "frametime", "frametimems", "frametimes", "ms", "milliseconds"];

/// The columns that tell one swap chain from another.
const CHAIN_COLUMNS: [&str; 3] = ["application", "processid", "swapchainaddress"];

/// Cells that mean "not measured".
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "none", "-"];

/// The application, process ID and address of a swap chain. All are empty if the log has none.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Chain([String; 3]);

/// The rows of one swap chain. A bad cell matters only if its chain is chosen.
#[derive(Default)]
struct Rows {
    frames: Vec<Duration>,
    fault: Option<anyhow::Error>,
}

struct Layout {
    /// How many lines come before the data.
    skip: usize,
    delimiter: u8,
    header: StringRecord,
    time: usize,
    chain: [Option<usize>; 3],
}

/// The frame lengths of the busiest swap chain, among those that match `process`.
pub fn load(path: &Path, process: Option<&str>) -> Result<Vec<Duration>> {
    let (text, name) = (crate::file::text(path, MAX_MIB)?, path.display().to_string());
    let chains = Layout::find(&text, &name)?.read(&text, &name)?;
    let (chain, Rows { frames, fault }) = choose(chains, process).with_context(|| name.clone())?;
    fault.map_or(Ok(()), Err)?;
    let total: Duration = frames.iter().sum();
    ensure!(!frames.is_empty(), "{name}: there are no frame times");
    ensure!(!total.is_zero(), "{name}: every frame time is zero, so time would never pass");
    let source = if chain == Chain::default() { name } else { format!("{chain} in {name}") };
    crate::tell(
        "note",
        format_args!("{} frames over {:.3} s from {source}", frames.len(), total.as_secs_f64()),
    );
    Ok(frames)
}

fn choose(chains: BTreeMap<Chain, Rows>, process: Option<&str>) -> Result<(Chain, Rows)> {
    let mut names: Vec<String> = chains.keys().map(|chain| chain.0[0].clone()).collect();
    names.dedup();
    let matching =
        chains.into_iter().filter(|(chain, _)| process.is_none_or(|wanted| chain.is(wanted)));
    match (matching.max_by_key(|(_, rows)| rows.frames.len()), process) {
        (Some(busiest), _) => Ok(busiest),
        (None, None) => Ok(Default::default()),
        (None, Some(_)) if names.concat().is_empty() => {
            bail!("it names no processes, so leave out --process")
        }
        (None, Some(wanted)) => {
            bail!("there is no process `{wanted}`; it has {}", names.join(", "))
        }
    }
}

impl Chain {
    fn is(&self, wanted: &str) -> bool {
        let bare = |name: &str| name.to_lowercase().trim_end_matches(".exe").to_owned();
        self.0.iter().any(|part| !part.is_empty() && bare(part) == bare(wanted))
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [application, process, address] = &self.0;
        write!(f, "{application} (process {process}, swap chain {address})")
    }
}

impl Layout {
    fn find(text: &str, name: &str) -> Result<Self> {
        let preamble =
            || text.lines().enumerate().filter(|(_, line)| !is_blank(line)).take(MAX_PREAMBLE);
        if let Some(layout) = preamble().find_map(|(index, line)| Self::of_header(line, index + 1))
        {
            return Ok(layout);
        }
        // A plain column starts at its first number, so it may have any heading.
        let first =
            preamble().find(|(_, line)| number(line.trim().trim_matches(['"', ';'])).is_some());
        let Some((skip, _)) = first else {
            ensure!(preamble().next().is_some(), "{name}: there are no frame times");
            bail!(
                "{name}: there is no MsBetweenPresents or FrameTime column, and no plain column of milliseconds"
            );
        };
        if let Some((index, heading)) = preamble().take_while(|&(index, _)| index < skip).last() {
            let names_other =
                heading.split([',', ';', '\t']).filter(|cell| !cell.trim().is_empty()).count() > 1
                    || ["fps", "seconds"].contains(&simplified(heading).as_str());
            let has_fraction =
                |w: &[char]| w[0].is_numeric() && ".,．".contains(w[1]) && w[2].is_numeric();
            let is_data = heading.chars().collect::<Vec<_>>().windows(3).any(has_fraction);
            ensure!(!is_data, "{name}:{}: `{heading}` is not a number of milliseconds", index + 1);
            ensure!(
                !names_other,
                "{name}:{}: `{heading}` has no MsBetweenPresents or FrameTime column",
                index + 1
            );
        }
        Ok(Self {
            skip,
            delimiter: b';',
            header: vec!["frame time"].into(),
            time: 0,
            chain: [None; 3],
        })
    }

    fn of_header(line: &str, skip: usize) -> Option<Self> {
        // With one column, a semicolon leaves decimal commas whole.
        let delimiter =
            [b',', b'\t', b';'].into_iter().max_by_key(|&d| line.matches(char::from(d)).count())?;
        let header = reader(line, delimiter).into_records().next()?.ok()?;
        let column = |name| header.iter().position(|cell| simplified(cell) == name);
        let (time, chain) = (TIME_COLUMNS.into_iter().find_map(column)?, CHAIN_COLUMNS.map(column));
        Some(Self { skip, delimiter, header, time, chain })
    }

    fn read(&self, text: &str, name: &str) -> Result<BTreeMap<Chain, Rows>> {
        let data = text.splitn(self.skip + 1, '\n').nth(self.skip).unwrap_or_default();
        let ms_per_unit = if self.is_in_microseconds(data) { 0.001 } else { 1.0 };
        let mut records = reader(data, self.delimiter).into_records().peekable();
        let mut chains = BTreeMap::<Chain, Rows>::new();
        while let Some(record) = records.next() {
            let record = record.with_context(|| name.to_owned())?;
            if record.iter().all(str::is_empty)
                || record[0].starts_with('#')
                || record == self.header
            {
                continue;
            }
            let frame = self.frame(&record, ms_per_unit);
            // A logger that was killed leaves part of a row, perhaps part of a number.
            let is_cut = record.len() < self.header.iter().filter(|cell| !cell.is_empty()).count();
            if is_cut && records.peek().is_none() {
                break;
            }
            let cell = |column: Option<usize>| {
                column.and_then(|i| record.get(i)).unwrap_or_default().to_owned()
            };
            let rows = chains.entry(Chain(self.chain.map(cell))).or_default();
            match frame {
                Ok(frame) => rows.frames.extend(frame),
                Err(cause) if rows.fault.is_none() => {
                    // A record starts where the last one ended, which is before any blank lines.
                    let start = record.position().map_or(0, |position| position.byte() as usize);
                    let start = data.len() - data[start..].trim_start_matches('\n').len();
                    let line = self.skip + data[..start].matches('\n').count() + 1;
                    rows.fault =
                        Some(anyhow!("{name}:{line}: {}: {cause}", &self.header[self.time]));
                }
                Err(_) => {}
            }
        }
        Ok(chains)
    }

    /// MangoHud up to 0.6.8 logs microseconds under the same heading. A frame's time and its rate
    /// then multiply to a million, and not a thousand. A hitch may fool one row, but not most.
    fn is_in_microseconds(&self, data: &str) -> bool {
        let Some(fps) = self.header.iter().position(|cell| simplified(cell) == "fps") else {
            return false;
        };
        let rows = reader(data, self.delimiter).into_records().map_while(Result::ok);
        let products = rows
            .filter_map(|row| Some(number(row.get(fps)?)? * number(row.get(self.time)?)?))
            .filter(|&product| product > 0.0);
        let votes = products.take(UNIT_SAMPLE).map(|product| if product > 1e5 { 1 } else { -1 });
        votes.sum::<i32>() > 0
    }

    fn frame(&self, record: &StringRecord, ms_per_unit: f64) -> Result<Option<Duration>> {
        let (cells, columns) = (record.len(), self.header.len());
        let spills = record.iter().skip(columns).any(|cell| !cell.is_empty());
        let cell = record.get(self.time).filter(|_| !spills);
        let cell = cell
            .with_context(|| format!("the row has {cells} cells, where {columns} were expected"))?;
        if MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing)) {
            return Ok(None);
        }
        let ms = ms_per_unit
            * number(cell).with_context(|| format!("`{cell}` is not a number of milliseconds"))?;
        ensure!(ms.is_finite(), "`{cell}` is not finite");
        ensure!(ms >= 0.0, "`{cell}` is negative");
        ensure!(ms <= MAX_FRAME_MS, "`{cell}` is over the limit of a day");
        Ok(Some(Duration::from_nanos((ms * 1e6).round() as u64)))
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

/// Whether a line is empty, or a comment.
fn is_blank(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', ',', ';']);
    line.is_empty() || line.starts_with('#')
}

/// A column's name without its case, spaces and punctuation.
fn simplified(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// A number with a decimal point or a decimal comma, and perhaps its unit or no-break spaces.
fn number(cell: &str) -> Option<f64> {
    cell.trim_end_matches(',')
        .trim_end_matches("ms")
        .trim_end()
        .replace(',', ".")
        .replace(['\u{a0}', '\u{202f}'], "")
        .replace('\u{2212}', "-")
        .parse()
        .ok()
}
