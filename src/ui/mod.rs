//! The page and the widgets. They send requests to a session and show the responses; they know no Redis.
//!
//! What is exported to JavaScript from here serves www/js and www/cli, and is not a stable API.

mod browser;
mod coastline;
mod command_line;
mod downloads;
mod lazy_labs;
mod lessons;
mod link;
mod link_box;
mod marker;
mod note_reader;
mod notices;
mod page;
mod presenting;
mod route;
mod storage;
mod translator;
mod widget;
mod workspace;

/// It counts what is allocated, for the limit on memory.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

fn memory_in_use() -> usize {
    ALLOCATOR.allocated()
}
