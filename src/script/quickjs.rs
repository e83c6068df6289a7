//! QuickJS, which is the witness.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::convert::List;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::promise::PromiseState;
use rquickjs::{
    CatchResultExt, Context, Ctx, Error, Function, Module, Object, Persistent, Result, Runtime, Value,
};

use super::instrument::instrument;
use super::job::{Engine, Job, MAIN_FILE};
use super::worker::{self, Embedded, STACK_BYTES};

/// The standard library and no more.
pub type Standard = (
    intrinsic::Date,
    intrinsic::Eval,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
    intrinsic::WeakRef,
);

/// By default QuickJS would collect after nearly every program, and walk our runtime each time.
const GC_THRESHOLD: usize = 3 << 20;

type Kept = Persistent<Value<'static>>;

/// One runtime, whose first context holds ours.
pub struct QuickJs {
    start: Persistent<Function<'static>>,
    host: Persistent<Object<'static>>,
    files: Files,
    /// Rejected promises without a handler, and their reasons.
    unhandled: Rc<RefCell<Vec<(Kept, Kept)>>>,
    home: Context,
}

/// The modules of the current job.
#[derive(Clone, Default)]
struct Files(Rc<RefCell<BTreeMap<String, String>>>);

impl QuickJs {
    pub fn new() -> Self {
        let runtime = Runtime::new().expect("QuickJS starts");
        runtime.set_max_stack_size(STACK_BYTES * 3 / 4);
        let files = Files::default();
        runtime.set_loader(files.clone(), files.clone());
        let unhandled = Rc::new(RefCell::new(Vec::<(Kept, Kept)>::new()));
        let tracked = unhandled.clone();
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            move |ctx, promise, reason, is_handled| {
                let promise = Persistent::save(&ctx, promise);
                match is_handled {
                    true => tracked.borrow_mut().retain(|(other, _)| *other != promise),
                    false => tracked.borrow_mut().push((promise, Persistent::save(&ctx, reason))),
                }
            },
        )));
        let home = Context::custom::<Standard>(&runtime).expect("QuickJS starts");
        let (start, host) = home.with(|ctx| load_runtime(&ctx)).expect("the runtime loads");
        Self { start, host, files, unhandled, home }
    }

    fn run_in<'js>(&self, ctx: &Ctx<'js>, job: &Job, nudge: i8) -> Result<String> {
        let json = ctx.json_parse(worker::job_json(job).to_string())?;
        let host = self.host.clone().restore(ctx)?;
        let run: Object =
            self.start.clone().restore(ctx)?.call((ctx.globals(), host, json, MAIN_FILE, nudge))?;
        let method = |name| run.get::<_, Function>(name);
        self.files.0.replace(job.files.clone());
        self.files.0.borrow_mut().insert(MAIN_FILE.into(), method("module")?.call(())?);

        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some(MAIN_FILE.into());
        let script: String = method("script")?.call(())?;
        match ctx.eval_with_options::<(), _>(instrument(&script, false), options) {
            Err(Error::Exception) => method("fail")?.call((ctx.catch(),))?,
            other => other?,
        }
        loop {
            ctx.drain_jobs().map_err(|_| Error::Unknown)?;
            for (_, reason) in self.unhandled.take() {
                method("fail")?.call::<_, ()>((reason.restore(ctx)?,))?;
            }
            if !method("advance")?.call::<_, bool>(())? {
                return method("finish")?.call(());
            }
        }
    }
}

impl Embedded for QuickJs {
    fn run(&mut self, job: &Job, engine: Engine) -> std::result::Result<String, String> {
        let nudge = if let Engine::Witness(direction) = engine { direction } else { 0 };
        self.home.runtime().set_gc_threshold(GC_THRESHOLD);
        let context = Context::custom::<Standard>(self.home.runtime()).map_err(|error| error.to_string())?;
        context.with(|ctx| self.run_in(&ctx, job, nudge).catch(&ctx).map_err(|error| error.to_string()))
    }
}

fn load_runtime(ctx: &Ctx) -> Result<(Persistent<Function<'static>>, Persistent<Object<'static>>)> {
    let start: Function = ctx.eval(format!("{};runtime.start", crate::bundled("embedded.js")))?;
    let host = Object::new(ctx.clone())?;
    host.set("write", Function::new(ctx.clone(), |text: String| worker::write(&text))?)?;
    host.set("ask", Function::new(ctx.clone(), worker::ask)?)?;
    host.set("promise", Function::new(ctx.clone(), promise)?)?;
    Ok((Persistent::save(ctx, start), Persistent::save(ctx, host)))
}

fn promise<'js>(ctx: Ctx<'js>, value: Value<'js>) -> Option<List<(&'static str, Option<Value<'js>>)>> {
    let promise = value.as_promise()?;
    let state = match promise.state() {
        PromiseState::Pending => "pending",
        PromiseState::Resolved => "fulfilled",
        PromiseState::Rejected => "rejected",
    };
    Some(List((state, promise.result::<Value>().map(|result| result.unwrap_or_else(|_| ctx.catch())))))
}

impl Resolver for Files {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        _: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        Ok(name.into())
    }
}

impl Loader for Files {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let code = self.0.borrow().get(name).map(|code| instrument(code, true));
        Module::declare(ctx.clone(), name, code.ok_or_else(|| Error::new_loading(name))?)
    }
}
