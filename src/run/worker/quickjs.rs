//! QuickJS, which is the witness.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use rquickjs::context::{EvalOptions, Intrinsic, intrinsic};
use rquickjs::convert::List;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::WriteOptions;
use rquickjs::promise::PromiseState;
use rquickjs::{CatchResultExt, Context, Ctx, Error, Function, Module, Object, Persistent, Runtime, Value};

use crate::process::pipe::STACK_BYTES;
use crate::run::embedded::{LONG_STEPS, Printed};
use crate::run::{Bend, Halt};

type Result<T, E = Error> = std::result::Result<T, E>;

/// The part of the standard library that most programs make do with.
type Core = (intrinsic::Eval, intrinsic::Json, intrinsic::MapSet, intrinsic::RegExp);

/// The standard library and no more.
pub type Standard =
    (Core, intrinsic::Date, intrinsic::Proxy, intrinsic::TypedArrays, intrinsic::Promise, intrinsic::WeakRef);

/// By default QuickJS would collect during nearly every program, and walk our runtime each time.
const GC_THRESHOLD: usize = 12 << 20;

/// QuickJS calls its interrupt handler once for this many steps.
const STEPS_PER_INTERRUPT: u64 = 10_000;

const MAX_COMPILED: usize = 256;

type Bytecode = Rc<[u8]>;
type Kept = Persistent<Value<'static>>;

/// One runtime, whose first context holds ours.
pub struct QuickJs {
    runtime: Persistent<Object<'static>>,
    engine: Persistent<Object<'static>>,
    shared: Rc<Shared>,
    /// The object that the runtime gave for the realm that runs batches, and that realm.
    bare: OnceCell<(Persistent<Object<'static>>, Context)>,
    home: Context,
}

/// What QuickJS's callbacks work with.
#[derive(Default)]
struct Shared {
    /// The object that the runtime gave for the current job.
    run: RefCell<Option<Persistent<Object<'static>>>>,
    /// Rejected promises without a handler, and their reasons.
    unhandled: RefCell<Vec<(Kept, Kept)>>,
    /// The bytecode of recent modules, by path and text. A course's programs import the same few again and again.
    compiled: RefCell<HashMap<(String, String), Bytecode>>,
    steps: Cell<u64>,
    max_steps: Cell<Option<u64>>,
}

#[derive(Clone)]
struct Modules(Rc<Shared>);

impl Shared {
    fn is_out_of_steps(&self) -> bool {
        self.max_steps.get().is_some_and(|most| self.steps.get() > most)
    }
}

impl QuickJs {
    pub fn new() -> Self {
        let runtime = Runtime::new().expect("QuickJS starts");
        runtime.set_max_stack_size(STACK_BYTES * 3 / 4);
        let shared = Rc::new(Shared::default());
        runtime.set_loader(Modules(shared.clone()), Modules(shared.clone()));
        let (tracked, counted) = (shared.clone(), shared.clone());
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            move |ctx, promise, reason, is_handled| {
                let (promise, mut unhandled) =
                    (Persistent::save(&ctx, promise), tracked.unhandled.borrow_mut());
                match is_handled {
                    true => unhandled.retain(|(other, _)| *other != promise),
                    false => unhandled.push((promise, Persistent::save(&ctx, reason))),
                }
            },
        )));
        runtime.set_interrupt_handler(Some(Box::new(move || {
            counted.steps.update(|steps| steps + STEPS_PER_INTERRUPT);
            counted.is_out_of_steps()
        })));
        let home = Context::custom::<Standard>(&runtime).expect("QuickJS starts");
        let (runtime, engine) = home.with(|ctx| load_runtime(&ctx)).expect("the runtime loads");
        Self { runtime, engine, shared, bare: OnceCell::new(), home }
    }

    /// Runs a job, and gives its outcome. Both are JSON.
    pub fn run(&mut self, job: &str, watch: Option<Bend>, max_steps: Option<u64>) -> Result<String, Halt> {
        let outcome = self.in_realm(&self.new_realm::<Standard>(), max_steps, |ctx| {
            let watch = ctx.json_parse(serde_json::to_vec(&watch).expect("it is JSON"))?;
            let run: Object = self.entry(ctx, "start")?.call((
                ctx.globals(),
                self.engine(ctx)?,
                ctx.json_parse(job)?,
                watch,
            ))?;
            self.shared.run.replace(Some(Persistent::save(ctx, run.clone())));
            self.drive(ctx, &run)
        });
        self.clear_leftovers();
        outcome
    }

    /// Runs a module as a script, with no more than `console.log` and the core of the library. Gives the script and
    /// what it printed, unless it needed more or met anything that the witness watches for.
    pub fn run_bare(&mut self, module: &str, output_mb: f64) -> Option<(String, Printed)> {
        let (bare, realm) = self.bare.get_or_init(|| {
            let realm = self.new_realm::<Core>();
            let start = |ctx: Ctx| -> Result<_> {
                let bare: Object =
                    self.entry(&ctx, "startBare")?.call((ctx.globals(), self.engine(&ctx)?))?;
                Ok(Persistent::save(&ctx, bare))
            };
            (realm.with(start).expect("the runtime starts"), realm)
        });
        let found = self.in_realm(realm, Some(LONG_STEPS), |ctx| {
            let method = |name| bare.clone().restore(ctx)?.get::<_, Function>(name);
            let List((script, watched)) = method("start")?.call((ctx.json_parse(module)?, output_mb))?;
            evaluate(ctx, watched)?;
            Ok(Some(script)
                .zip(method("finish")?.call::<_, Option<List<Printed>>>(())?.map(|printed| printed.0)))
        });
        let left_work = self.clear_leftovers();
        found.ok().flatten().filter(|_| !left_work)
    }

    /// Runs the script, and then microtasks, timers and probes until nothing is left.
    fn drive<'js>(&self, ctx: &Ctx<'js>, run: &Object<'js>) -> Result<String> {
        let method = |name| run.get::<_, Function>(name);
        match evaluate(ctx, method("script")?.call(())?) {
            Err(Error::Exception) => method("fail")?.call((ctx.catch(),))?,
            other => other?,
        }
        while !self.shared.is_out_of_steps() {
            ctx.drain_jobs().map_err(|_| Error::Unknown)?;
            for (_, reason) in self.shared.unhandled.take() {
                method("fail")?.call::<_, ()>((reason.restore(ctx)?,))?;
            }
            if !method("advance")?.call::<_, bool>(())? {
                break;
            }
        }
        method("finish")?.call((self.shared.steps.get() > LONG_STEPS,))
    }

    /// Realms share their queue of microtasks and their rejections, which must not reach the next program. Tells
    /// whether there were any.
    fn clear_leftovers(&mut self) -> bool {
        self.shared.run.take();
        let has_rejections = !self.shared.unhandled.take().is_empty();
        let has_microtasks = self.home.runtime().is_job_pending();
        if has_microtasks {
            // They may never end, so they go with their runtime.
            *self = Self::new();
        }
        has_rejections || has_microtasks
    }

    fn new_realm<Library: Intrinsic>(&self) -> Context {
        Context::custom::<Library>(self.home.runtime()).expect("QuickJS makes a realm")
    }

    fn in_realm<T>(
        &self,
        context: &Context,
        max_steps: Option<u64>,
        work: impl FnOnce(&Ctx) -> Result<T>,
    ) -> Result<T, Halt> {
        self.home.runtime().set_gc_threshold(GC_THRESHOLD);
        self.shared.steps.set(0);
        self.shared.max_steps.set(max_steps);
        let result =
            context.with(|ctx| work(&ctx).catch(&ctx).map_err(|error| Halt::Crashed(error.to_string())));
        let is_long = self.shared.is_out_of_steps();
        self.shared.max_steps.set(None);
        if is_long { Err(Halt::Long) } else { result }
    }

    fn entry<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Function<'js>> {
        self.runtime.clone().restore(ctx)?.get(name)
    }

    fn engine<'js>(&self, ctx: &Ctx<'js>) -> Result<Object<'js>> {
        self.engine.clone().restore(ctx)
    }
}

fn evaluate(ctx: &Ctx, script: String) -> Result<()> {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(crate::compile::MAIN.into());
    ctx.eval_with_options(script, options)
}

fn load_runtime(ctx: &Ctx) -> Result<(Persistent<Object<'static>>, Persistent<Object<'static>>)> {
    let runtime: Object = ctx.eval(format!("{};runtime", crate::bundled("quickjs.js")))?;
    let engine = Object::new(ctx.clone())?;
    engine.set("flooded", Function::new(ctx.clone(), || -> () { super::halt(Halt::Flooded) })?)?;
    engine.set("ask", Function::new(ctx.clone(), super::ask)?)?;
    engine.set("promise", Function::new(ctx.clone(), promise)?)?;
    Ok((Persistent::save(ctx, runtime), Persistent::save(ctx, engine)))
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

impl Resolver for Modules {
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

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let run = self.0.run.borrow().clone().ok_or_else(|| Error::new_loading(name))?.restore(ctx)?;
        let code: String = run.get::<_, Function>("module")?.call((name,))?;
        let key = (name.to_owned(), code);
        // Either way of making a module comes back here for its imports.
        let known = self.0.compiled.borrow().get(&key).cloned();
        if let Some(bytecode) = known {
            // SAFETY: this process's QuickJS wrote these bytes, and it copies what it reads.
            return unsafe { Module::load(ctx.clone(), &bytecode) };
        }
        let module = Module::declare(ctx.clone(), name, &*key.1)?;
        let mut compiled = self.0.compiled.borrow_mut();
        if compiled.len() >= MAX_COMPILED {
            compiled.clear();
        }
        compiled.insert(key, module.write(WriteOptions::default())?.into());
        Ok(module)
    }
}
