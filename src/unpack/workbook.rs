//! An `.xlsx` workbook: which of its sheets is read, and what there is to say about the others.

use std::io::{BufReader, Read, Seek, Write};

use calamine::{Reader, Sheet, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::sheet::{self, failure};
use super::{CHUNK, Meter, Unpacked, damaged, other_format, refusal, unreadable, unzippable};
use crate::read::{Archive, Packing};
use crate::words::{list, number, quoted, suggestion};
use crate::{Error, Result};

/// The version of the calculation engine that XlsxWriter claims.
const XLSXWRITER_CALC_ID: &str = "124519";

/// Writes the sheet called `wanted`, or else the first visible one that holds data.
pub(super) fn read<W: Write>(
    name: &str,
    mut archive: ZipArchive<impl Read + Seek>,
    wanted: Option<&str>,
    meter: &Meter,
    mut out: W,
) -> Result<Unpacked<W>> {
    let has = |part| archive.index_for_name(part).is_some();
    if has("xl/workbook.bin") {
        return Err(other_format(name, "a binary workbook"));
    }
    if has("word/document.xml") || has("ppt/presentation.xml") {
        return Err(other_format(name, "a Word or PowerPoint file"));
    }
    check_limits(name, &mut archive, meter)?;
    let needs_calculation = needs_calculation(name, &mut archive)?;
    let mut workbook = Xlsx::new(archive.into_inner()).map_err(|error| failure(name, error))?;
    let sheets: Vec<Sheet> =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    if sheets.len() > meter.limits.files {
        let (count, most) = (number(sheets.len() as u64), number(meter.limits.files as u64));
        return Err(refusal(name, format!("has {count} sheets, and Rowcall reads a workbook of at most {most}")));
    }
    let (sheet, other_sheets) = match wanted {
        Some(wanted) => (named(name, &sheets, wanted)?, Vec::new()),
        None => first_with_data(name, &mut workbook, &sheets)?,
    };

    let survey = sheet::survey(name, &mut workbook, &sheet, needs_calculation)?;
    sheet::write(name, &mut workbook, &sheet, survey.width, |text| meter.write(text, &mut out))?;
    out.flush()?;
    let packing = Packing {
        archive: Some(Archive::Workbook),
        sheet: Some(sheet),
        sheets: sheets.into_iter().map(|sheet| sheet.name).collect(),
        other_sheets,
        merged_cells: survey.merged_cells,
        ..Packing::default()
    };
    Ok(Unpacked { name: name.into(), text: out, packing })
}

/// Inflates every part once, against the limits, because calamine sets none.
fn check_limits(name: &str, archive: &mut ZipArchive<impl Read + Seek>, meter: &Meter) -> Result<()> {
    let (mut buffer, mut held) = (vec![0; CHUNK], 0);
    for index in 0..archive.len() {
        let path = archive.name_for_index(index).and_then(|path| Some(path.ok()?.to_lowercase())).unwrap_or_default();
        let is_held =
            ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"].iter().any(|end| path.ends_with(end));
        let mut part = archive.by_index(index).map_err(|error| unzippable(name, error))?;
        while let read @ 1.. = part.read(&mut buffer).map_err(|error| unreadable(name, error))? {
            meter.add(read)?;
            held += if is_held { read as u64 } else { 0 };
            if held > meter.limits.workbook_memory {
                let most = number(meter.limits.workbook_memory >> 20);
                let why =
                    format!("has more than {most} MB of text and styles, the most that Rowcall reads from a workbook");
                return Err(refusal(name, why + ". Save the sheet as CSV UTF-8"));
            }
        }
    }
    Ok(())
}

/// Whether the workbook asks to be calculated when it is opened, as those written by a library do.
/// A spreadsheet clears the request when it saves. In manual mode XlsxWriter makes none, and is known by its id.
fn needs_calculation(name: &str, archive: &mut ZipArchive<impl Read + Seek>) -> Result<bool> {
    let Ok(part) = archive.by_name("xl/workbook.xml") else { return Ok(false) };
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer).map_err(|error| damaged(name, error))? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "calcPr" => {
                let has = |name: &str, values: &[&str]| {
                    tag.try_get_attribute(name).ok().flatten().is_some_and(|found| values.contains(&&*found.value))
                };
                let is_manual_xlsxwriter = has("calcId", &[XLSXWRITER_CALC_ID]) && has("calcOnSave", &["0", "false"]);
                return Ok(has("fullCalcOnLoad", &["1", "true"]) || is_manual_xlsxwriter);
            }
            Event::Eof => return Ok(false),
            _ => buffer.clear(),
        }
    }
}

fn named(name: &str, sheets: &[Sheet], wanted: &str) -> Result<String> {
    let names = || sheets.iter().map(|sheet| sheet.name.as_str());
    names().find(|&name| name == wanted).map(str::to_owned).ok_or_else(|| {
        let (nearest, all) = (suggestion(wanted, names()), list(names().map(quoted)));
        Error::setup(format!("{name} has no sheet {}.{nearest} It has {all}.", quoted(wanted)))
    })
}

/// The first visible sheet that holds data, and the others that do.
/// Hidden sheets mostly hold the lists behind drop-downs, so one is read only when it is asked for by name.
fn first_with_data(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheets: &[Sheet],
) -> Result<(String, Vec<String>)> {
    let mut with_data = |visible: bool| {
        let mut names = Vec::new();
        for sheet in sheets.iter().filter(|sheet| (sheet.visible == SheetVisible::Visible) == visible) {
            names.extend(sheet::has_data(name, workbook, &sheet.name)?.then(|| sheet.name.clone()));
        }
        Ok::<_, Error>(names)
    };
    if let [first, others @ ..] = &with_data(true)?[..] {
        return Ok((first.clone(), others.to_vec()));
    }
    Err(match &with_data(false)?[..] {
        [] => refusal(name, "has nothing on any sheet"),
        hidden => {
            let hidden = list(hidden.iter().map(|sheet| quoted(sheet)));
            refusal(name, format!("has data only on hidden sheets: {hidden}. Choose a sheet by its name"))
        }
    })
}
