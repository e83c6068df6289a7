//! boa, with its defaults replaced by what a lesson needs.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use boa_engine::builtins::promise::{OperationType, Promise, PromiseState};
use boa_engine::context::HostHooks;
use boa_engine::error::EngineError;
use boa_engine::gc::Gc;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::{JsArray, JsPromise};
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::{
    Context, JsArgs, JsError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction, Source,
    js_string,
};

use crate::run::Halt;
use crate::run::arbiter::BROWSER_DEPTH;
use crate::run::embedded::Printed;

/// A context keeps every prototype that it has seen alive, and with them whole realms. So it is replaced after this
/// many.
const MAX_REALMS: usize = 60;

/// The room that boa's heap gets once a worker has proved to be busy: for programs that each have a realm, and for a
/// batch of at least `BUSY_BATCH`. More would cost more in fresh memory than it saves.
const REALMS_KB: usize = 32 << 10;
const BATCH_KB: usize = 8 << 10;
const BUSY_BATCH: usize = 50;

/// boa collects garbage whenever its heap is a little larger than it has ever been, and has no setting for that.
/// Filling the heap once raises the mark.
fn make_room(kilobytes: usize) {
    thread_local!(static MARK: Cell<usize> = const { Cell::new(0) });
    if MARK.get() < kilobytes {
        MARK.set(kilobytes);
        drop(Vec::from_iter((0..kilobytes).map(|_| Gc::new([0u64; 128]))));
    }
}

/// One context, whose first realm holds the runtime.
pub struct Boa {
    context: Context,
    hooks: Rc<Hooks>,
    runtime: JsValue,
    realms: usize,
}

/// What boa asks of its host during one job.
#[derive(Default)]
struct Hooks {
    /// The object that the runtime gave for the job.
    run: RefCell<JsValue>,
    modules: RefCell<HashMap<String, Module>>,
    unhandled: RefCell<Vec<JsObject<Promise>>>,
}

impl Boa {
    pub fn new() -> Self {
        let hooks = Rc::new(Hooks::default());
        let builder = Context::builder().host_hooks(hooks.clone()).module_loader(hooks.clone());
        let mut context = builder.build().expect("boa starts");
        context.set_optimizer_options(OptimizerOptions::empty());
        let runtime = format!("{};runtime", crate::bundled("boa.js"));
        let runtime = context
            .eval(Source::from_utf16(&Vec::from_iter(runtime.encode_utf16())))
            .expect("the runtime loads");
        Self { context, hooks, runtime, realms: 0 }
    }

    /// Runs a job, and gives its outcome. Both are JSON.
    pub fn run(&mut self, job: &str, max_depth: usize) -> Result<String, Halt> {
        if self.realms >= 2 {
            make_room(REALMS_KB);
        }
        self.in_new_realm(max_depth, |boa| {
            let job =
                JsValue::from_json(&serde_json::from_str(job).expect("a job is JSON"), &mut boa.context)?;
            let run = boa.start("start", job)?;
            let script = invoke(&run, "script", &[], &mut boa.context)?;
            if let Err(error) = boa.evaluate(&script) {
                invoke(&run, "fail", &[error.into_opaque(&mut boa.context)?], &mut boa.context)?;
            }
            boa.drive(&run)?;
            Ok(text(&invoke(&run, "finish", &[], &mut boa.context)?))
        })
    }

    /// Runs scripts as parts of one job, and gives what each printed unless it failed. There is nothing to give if the
    /// job ends with more output, a failure or a doubt, since nothing tells whose that is.
    pub fn run_in_a_row(&mut self, scripts: &[&str], output_mb: f64) -> Vec<Option<Printed>> {
        if scripts.len() >= BUSY_BATCH {
            make_room(BATCH_KB);
        }
        let outputs = self.in_new_realm(BROWSER_DEPTH, |boa| {
            let run = boa.start("startEmpty", output_mb.into())?;
            let mut outputs = Vec::new();
            for script in scripts {
                let has_ended = boa.evaluate(&JsString::from(*script).into()).is_ok();
                let output = text(&invoke(&run, "takeOutput", &[], &mut boa.context)?);
                let trace = text(&invoke(&run, "takeTrace", &[], &mut boa.context)?);
                outputs.push(has_ended.then_some((output, trace)));
            }
            boa.drive(&run)?;
            Ok(if invoke(&run, "isQuiet", &[], &mut boa.context)?.to_boolean() {
                outputs
            } else {
                Vec::new()
            })
        });
        outputs.unwrap_or_default()
    }

    fn in_new_realm<T>(
        &mut self,
        max_depth: usize,
        work: impl FnOnce(&mut Self) -> JsResult<T>,
    ) -> Result<T, Halt> {
        if self.realms >= MAX_REALMS {
            *self = Self::new();
        }
        self.realms += 1;
        self.context.runtime_limits_mut().set_recursion_limit(max_depth);
        self.context.runtime_limits_mut().set_stack_size_limit(max_depth * 200);
        let realm = self.context.create_realm().expect("boa makes a realm");
        let home = self.context.enter_realm(realm);
        let result = work(self);
        self.context.enter_realm(home);
        result.map_err(|error| {
            // A run that was cut short may have left microtasks behind.
            self.realms = MAX_REALMS;
            match error.as_engine() {
                Some(EngineError::RuntimeLimit(_)) => Halt::Deep,
                _ => Halt::Crashed(error.to_string().lines().next().unwrap_or_default().into()),
            }
        })
    }

    /// Has this entry point of the runtime prepare the current realm, and gives the object that drives the run.
    fn start(&mut self, entry: &str, argument: JsValue) -> JsResult<JsValue> {
        // These are made in the program's realm, so what they make belongs to it.
        let engine = ObjectInitializer::new(&mut self.context)
            .function(
                NativeFunction::from_fn_ptr(|_, _, _| super::halt(Halt::Flooded)),
                js_string!("flooded"),
                0,
            )
            .function(NativeFunction::from_fn_ptr(ask), js_string!("ask"), 2)
            .function(NativeFunction::from_fn_ptr(parse), js_string!("parse"), 1)
            .function(NativeFunction::from_fn_ptr(promise), js_string!("promise"), 1)
            .build();
        let args = [self.context.global_object().into(), engine.into(), argument];
        let run = invoke(&self.runtime, entry, &args, &mut self.context)?;
        self.hooks.modules.take();
        self.hooks.run.replace(run.clone());
        Ok(run)
    }

    fn evaluate(&mut self, script: &JsValue) -> JsResult<JsValue> {
        let script = script.to_string(&mut self.context)?.to_vec();
        self.context.eval(Source::from_utf16(&script))
    }

    /// Runs microtasks, timers and probes until nothing is left.
    fn drive(&mut self, run: &JsValue) -> JsResult<()> {
        let Self { context, hooks, .. } = self;
        loop {
            context.run_jobs()?;
            for promise in hooks.unhandled.take() {
                if let PromiseState::Rejected(reason) = JsPromise::from(promise).state() {
                    invoke(run, "fail", &[reason], context)?;
                }
            }
            if !invoke(run, "advance", &[], context)?.to_boolean() {
                return Ok(());
            }
        }
    }
}

impl HostHooks for Hooks {
    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        _: &mut Context,
    ) {
        let mut unhandled = self.unhandled.borrow_mut();
        match operation {
            OperationType::Reject => unhandled.push(promise.clone()),
            OperationType::Handle => unhandled.retain(|other| other != promise),
        }
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }
}

impl ModuleLoader for Hooks {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let name = request.specifier().to_std_string_lossy();
        if let Some(module) = self.modules.borrow().get(&name) {
            return Ok(module.clone());
        }
        let (run, context) = (self.run.borrow().clone(), &mut context.borrow_mut());
        let code =
            invoke(&run, "module", &[request.specifier().clone().into()], context)?.to_string(context)?;
        let module = Module::parse(Source::from_utf16(&code.to_vec()), None, context)?;
        self.modules.borrow_mut().insert(name, module.clone());
        Ok(module)
    }
}

fn invoke(owner: &JsValue, name: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let method = owner.to_object(context)?.get(JsString::from(name), context)?;
    method.to_object(context)?.call(owner, args, context)
}

fn text(value: &JsValue) -> String {
    value.as_string().map(|text| text.to_std_string_lossy()).unwrap_or_default()
}

fn ask(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(JsString::from(super::ask(text(args.get_or_undefined(0)), text(args.get_or_undefined(1)))).into())
}

/// boa's own `JSON.parse` compiles its text as a script, which is many times slower.
fn parse(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let json = serde_json::from_str(&text(args.get_or_undefined(0))).map_err(JsError::from_rust)?;
    JsValue::from_json(&json, context)
}

fn promise(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, value) = match args.get_or_undefined(0).as_promise().map(|promise| promise.state()) {
        None => return Ok(JsValue::undefined()),
        Some(PromiseState::Pending) => ("pending", JsValue::undefined()),
        Some(PromiseState::Fulfilled(value)) => ("fulfilled", value),
        Some(PromiseState::Rejected(reason)) => ("rejected", reason),
    };
    Ok(JsArray::from_iter([JsString::from(state).into(), value], context).into())
}
