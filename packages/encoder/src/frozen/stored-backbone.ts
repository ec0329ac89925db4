import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { ELEMENT_TYPES, Graph } from '../graph/graph.js';
import type { Config } from '../model/config.js';
import { locateTensors } from '../model/safetensors.js';
import { byPlainName, plainName, WORDS, weightShapes } from '../model/weights.js';
import { type Backbone, packedBackbone } from '../run/backbone.js';
import type { RuntimeOptions } from '../run/session.js';
import { quantizedLinear } from './quantize.js';

/** Our own transformer on a safetensors file, which the runtime maps: rows of the word table are read when needed. */
export async function storedBackbone(
  path: string,
  config: Config,
  quantized: boolean,
  options: RuntimeOptions,
): Promise<Backbone> {
  const shapes = weightShapes(config);
  const stored = byPlainName(await locateTensors(path, (name) => shapes.has(plainName(name))), shapes, path);
  // The runtime follows no link out of a folder, and Python's cache is made of links.
  const real = await realpath(path);
  const g = new Graph(dirname(real));
  // Many GPU drivers have no half precision, so only on the CPU does the word table keep the type of its file.
  const onCpu = (options.device ?? 'cpu') === 'cpu';
  for (const [name, tensor] of stored) {
    const place = { ...tensor, location: basename(real) };
    if ((name === WORDS && onCpu) || tensor.type === 'float32') g.external(name, place);
    else g.rename(g.op('Cast', [g.external(`stored:${name}`, place)], { to: ELEMENT_TYPES.float32 }), name);
  }
  // A sum's last bit depends on where a text lies in its row, and rounding to 8 bits would blow that difference up.
  return {
    ...(await packedBackbone(g, config, options, quantized ? { linear: quantizedLinear } : {})),
    equalLengths: quantized,
  };
}
