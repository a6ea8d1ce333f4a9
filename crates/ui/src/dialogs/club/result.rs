//! The link by which a player sends the result of their homework to whoever set it.

use app::learn::Learn;
use club::Id;
use egui::Ui;
use store::Name;

use crate::dialogs::share::SharePage;
use crate::kit::widgets::{caption, note, text_field};

pub struct ResultPage {
    homework: Id,
    name: String,
    link: Option<SharePage>,
}

impl ResultPage {
    pub fn new(homework: Id, name: Option<&Name>) -> ResultPage {
        ResultPage { homework, name: name.map_or("", Name::as_str).to_owned(), link: None }
    }

    pub fn show(&mut self, ui: &mut Ui, learn: &Learn) {
        caption(ui, "Your name, as your teacher has it");
        let field = ui.add(text_field(&mut self.name).char_limit(Name::LONGEST)).accessible_name("Your name");
        if field.changed() || self.link.is_none() {
            let signed = learn.given(self.homework).zip(Name::new(&self.name).ok());
            self.link = signed.map(|(given, name)| SharePage::new(vec![given.report(&name)], None));
        }
        match &mut self.link {
            Some(link) => _ = link.show(ui),
            None => _ = note(ui, "Type your name to get the link."),
        }
    }
}
