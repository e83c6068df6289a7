// The worker of an ordinary run.

import { serve } from "./worker.ts";

serve();
