//! QuickJS, which is the witness.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;
use rquickjs::context::{EvalOptions, Intrinsic, intrinsic};
use rquickjs::convert::List;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::promise::PromiseState;
use rquickjs::{
    CatchResultExt, Context, Ctx, Error, Function, Module, Object, Persistent, Result, Runtime, Value,
};

use super::host::{self, STACK_BYTES};
use super::instrument::instrument;
use super::job::{Budget, Job, MAIN_FILE};

/// The part of the standard library that most programs make do with. The rest more than doubles the cost of a realm.
type Core = (intrinsic::Eval, intrinsic::Json);

/// What many others need besides.
type Common = (Core, intrinsic::MapSet, intrinsic::RegExp);

/// Code that may need `Common`. A slash that is no comment and no spaced division is taken for a regular expression.
static BEYOND_CORE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"Map|Set|RegExp|[^/]/[^/ ]").expect("a valid pattern"));

/// The standard library and no more.
pub type Standard = (
    Common,
    intrinsic::Date,
    intrinsic::Proxy,
    intrinsic::TypedArrays,
    intrinsic::Promise,
    intrinsic::WeakRef,
);

/// By default QuickJS would collect after nearly every program, and walk our runtime each time.
const GC_THRESHOLD: usize = 2 << 20;

type Kept = Persistent<Value<'static>>;

/// One runtime, whose first context holds ours.
pub struct QuickJs {
    runtime: Persistent<Object<'static>>,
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
        let (runtime, host) = home.with(|ctx| load_runtime(&ctx)).expect("the runtime loads");
        Self { runtime, host, files, unhandled, home }
    }

    /// Runs a job, and gives its `Ending` as JSON or how the engine itself failed, and what it printed.
    pub fn run(&self, job: &Job, nudge: i8, limits: Budget) -> (std::result::Result<String, String>, String) {
        host::supervise(limits, || self.in_new_realm::<Standard, _>(|ctx| self.run_job(ctx, job, nudge)))
    }

    /// Runs a script with no more than `console.log` and the core of the library, and gives what it printed, unless it
    /// needed more or met anything that the witness watches for.
    pub fn run_bare(&self, code: &str, limits: Budget) -> Option<String> {
        let run = |ctx: &Ctx| {
            let run: Object = self.entry(ctx, "startBare")?.call((ctx.globals(), self.host(ctx)?, code))?;
            if run.get("isPlain")? {
                evaluate(ctx, &run.get::<_, String>("script")?)?;
            }
            run.get("isPlain")
        };
        let (is_plain, output) = host::supervise(limits, || {
            let is_plain = match BEYOND_CORE.is_match(code) {
                true => self.in_new_realm::<Common, bool>(run),
                false => self.in_new_realm::<Core, bool>(run),
            };
            let left_work = self.clear_leftovers();
            is_plain == Ok(true) && !left_work
        });
        is_plain.then_some(output)
    }

    /// Realms share their queue of microtasks and their rejections, which must not reach the next program. Tells
    /// whether there were any.
    fn clear_leftovers(&self) -> bool {
        let has_jobs = self.home.runtime().is_job_pending();
        self.home.with(|ctx| while ctx.drain_jobs().is_err() {});
        !self.unhandled.take().is_empty() || has_jobs
    }

    fn in_new_realm<Library: Intrinsic, T>(
        &self,
        work: impl FnOnce(&Ctx) -> Result<T>,
    ) -> std::result::Result<T, String> {
        self.home.runtime().set_gc_threshold(GC_THRESHOLD);
        let context = Context::custom::<Library>(self.home.runtime()).map_err(|error| error.to_string())?;
        context.with(|ctx| work(&ctx).catch(&ctx).map_err(|error| error.to_string()))
    }

    fn run_job(&self, ctx: &Ctx, job: &Job, nudge: i8) -> Result<String> {
        let json = ctx.json_parse(serde_json::to_vec(job).expect("a job is JSON"))?;
        let run: Object =
            self.entry(ctx, "start")?.call((ctx.globals(), self.host(ctx)?, json, MAIN_FILE, nudge))?;
        let method = |name| run.get::<_, Function>(name);
        self.files.0.replace(job.files.clone());
        self.files.0.borrow_mut().insert(MAIN_FILE.into(), method("module")?.call(())?);

        match evaluate(ctx, &method("script")?.call::<_, String>(())?) {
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

    fn entry<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Function<'js>> {
        self.runtime.clone().restore(ctx)?.get(name)
    }

    fn host<'js>(&self, ctx: &Ctx<'js>) -> Result<Object<'js>> {
        self.host.clone().restore(ctx)
    }
}

fn evaluate(ctx: &Ctx, script: &str) -> Result<()> {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(MAIN_FILE.into());
    ctx.eval_with_options(instrument(script, false), options)
}

fn load_runtime(ctx: &Ctx) -> Result<(Persistent<Object<'static>>, Persistent<Object<'static>>)> {
    let runtime: Object = ctx.eval(format!("{};runtime", crate::bundled("quickjs.js")))?;
    let host = Object::new(ctx.clone())?;
    host.set("write", Function::new(ctx.clone(), |text: String| host::write(&text))?)?;
    host.set("ask", Function::new(ctx.clone(), host::ask)?)?;
    host.set("promise", Function::new(ctx.clone(), promise)?)?;
    Ok((Persistent::save(ctx, runtime), Persistent::save(ctx, host)))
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
