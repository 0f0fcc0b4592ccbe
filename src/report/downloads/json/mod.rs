//! The ready file of a JSON batch: the first file's form, around each record's own text.

mod frame;
mod record;

use std::io::Write;

use super::{Downloads, ReadyOptions};
use crate::Result;
use crate::check::{ReadyShape, RowValidator, Visit};
use crate::read::Progress;
use crate::read::json::JsonForm;
use frame::Frame;
use record::RecordWriter;

impl Downloads<'_> {
    /// Writes the ready file, if the batch is JSON.
    pub(crate) async fn write_json(
        &self,
        options: ReadyOptions,
        out: &mut dyn Write,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.refuse_ready(options)?;
        let (plan, batch) = (self.checked.plan(), self.checked.batch());
        let model = batch.tables[ReadyShape::of(self.checked).model].input.packing.json();
        let most = plan.stream.connector.rules().max_request_bytes.map_or(usize::MAX, |most| most as usize);
        let mut frame = Frame::new(model.map_or(JsonForm::Requests, |json| json.form), most, out);
        let writers = Vec::from_iter((0..plan.files.len()).map(|file| RecordWriter::new(self.checked, file)));

        let (mut validator, mut last_request) = (RowValidator::new(plan), None);
        let mut write = |visit: Visit| {
            // The records of two requests stay apart. A returned row joins the request before it.
            if let Some(schema) = &plan.files[visit.file].json {
                let request = (visit.file, schema.annotation(visit.record.cells).request());
                if last_request.replace(request).is_some_and(|last| last != request) {
                    frame.end_request()?;
                }
            }
            let record = writers[visit.file].write(visit.record.cells, validator.columns(visit).cells);
            frame.push(record, || batch.row_ref(visit.index).to_string())
        };
        batch.visit(&Vec::from_iter(self.ready_rows(options)), progress, &mut write).await?;
        frame.finish()
    }
}
