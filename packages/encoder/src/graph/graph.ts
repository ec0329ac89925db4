import proto from 'onnx-proto';

const { onnx } = proto;
type Attributes = Record<string, number | number[] | string | { float: number }>;
export type ElementType = keyof typeof ELEMENT_TYPES;
/** A tensor in a graph, known by its name. */
export type Value = string;
/** Given the gradient of a result, adds the nodes for the gradient of one operand. */
export type Pullback = (gradient: Value) => Value;

/** Where the bytes of a constant lie that the graph does not hold. */
interface Place {
  type: ElementType;
  shape: readonly number[];
  location: string;
  offset: number;
  length: number;
}

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, float16: 10, bfloat16: 16 };
const OPSET = 17;

export const bytesOf = (view: ArrayBufferView): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

function attribute([name, value]: [string, Attributes[string]]): proto.onnx.IAttributeProto {
  const { INT, INTS, STRING, FLOAT } = onnx.AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: INT, i: value };
  if (typeof value === 'string') return { name, type: STRING, s: Buffer.from(value) };
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: FLOAT, f: value.float };
}

function valueInfo(name: string, type: ElementType, shape?: readonly (number | string)[]): proto.onnx.IValueInfoProto {
  const dim = shape?.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: dim && { dim } } } };
}

/** An ONNX graph under construction, with a tape for reverse-mode differentiation. */
export class Graph {
  private readonly nodes: proto.onnx.INodeProto[] = [];
  private readonly inputs: proto.onnx.IValueInfoProto[] = [];
  private readonly outputs: proto.onnx.IValueInfoProto[] = [];
  private readonly constants = new Map<string, proto.onnx.ITensorProto>();
  private readonly tape: { result: Value; operands: [Value, Pullback][] }[] = [];
  private readonly tracked = new Set<Value>();

  /** The arrays that `borrow` took, by location. */
  readonly borrowed = new Map<string, Float32Array>();

  /** `folder` holds the files that external constants name. */
  constructor(readonly folder?: string) {}

  /** Declares an input. A size given as a name may differ from run to run. */
  input(name: string, type: ElementType, shape?: readonly (number | string)[]): Value {
    this.inputs.push(valueInfo(name, type, shape));
    return name;
  }

  /** Declares an input that `gradients` can differentiate by. */
  parameter(name: string, shape: readonly number[]): Value {
    this.tracked.add(name);
    return this.input(name, 'float32', shape);
  }

  output(name: string, value: Value, shape?: readonly (number | string)[]): void {
    this.rename(value, name);
    this.outputs.push(valueInfo(name, 'float32', shape));
  }

  rename(value: Value, name: string): void {
    this.nodes.push({ opType: 'Identity', input: [value], output: [name] });
  }

  constant(name: string, data: Float32Array | BigInt64Array, shape: readonly number[]): Value {
    const dataType = ELEMENT_TYPES[data instanceof Float32Array ? 'float32' : 'int64'];
    this.constants.set(name, { name, dataType, dims: [...shape], rawData: bytesOf(data) });
    return name;
  }

  /** A constant outside the graph, whose own bytes cannot exceed 2 GB. */
  external(name: string, { type, shape, location, offset, length }: Place): Value {
    const externalData = Object.entries({ location, offset, length }).map(([key, value]) => ({
      key,
      value: `${value}`,
    }));
    const dataLocation = onnx.TensorProto.DataLocation.EXTERNAL;
    this.constants.set(name, { name, dataType: ELEMENT_TYPES[type], dims: [...shape], dataLocation, externalData });
    return name;
  }

  /** A constant that the runtime reads where it lies in memory. */
  borrow(name: string, { data, shape }: { data: Float32Array; shape: readonly number[] }): Value {
    this.borrowed.set(name, data);
    return this.external(name, { type: 'float32', shape, location: name, offset: 0, length: data.byteLength });
  }

  scalar(value: number): Value {
    return this.constant(`float(${value})`, Float32Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.constant(`ints(${values})`, BigInt64Array.from(values, BigInt), [values.length]);
  }

  /** Adds an operator with several results. */
  multiple(opType: string, count: number, input: Value[], attributes: Attributes = {}): Value[] {
    const output = Array.from({ length: count }, (_, i) => `${opType}_${this.nodes.length}_${i}`);
    this.nodes.push({ opType, input, output, attribute: Object.entries(attributes).map(attribute) });
    return output;
  }

  /** Adds an operator. No gradient passes through it unless `differentiable` says how. */
  op(opType: string, input: Value[], attributes?: Attributes): Value {
    return this.multiple(opType, 1, input, attributes)[0];
  }

  /** Records how the gradient of `result` passes back to each operand, and returns `result`. */
  differentiable(result: Value, ...operands: [Value, Pullback][]): Value {
    const live = operands.filter(([operand]) => this.tracked.has(operand));
    if (live.length > 0) {
      this.tracked.add(result);
      this.tape.push({ result, operands: live });
    }
    return result;
  }

  /** Adds the backward pass, and returns the gradient of the scalar `loss` by each parameter. */
  gradients(loss: Value, parameters: readonly Value[]): Value[] {
    const gradients = new Map([[loss, this.scalar(1)]]);
    for (const { result, operands } of this.tape.toReversed()) {
      const gradient = gradients.get(result);
      if (gradient === undefined) continue;
      for (const [operand, pullback] of operands) {
        const earlier = gradients.get(operand);
        gradients.set(operand, earlier ? this.op('Add', [earlier, pullback(gradient)]) : pullback(gradient));
      }
    }
    return parameters.map((parameter) => {
      const gradient = gradients.get(parameter);
      if (gradient === undefined) throw new Error(`The loss does not depend on ${parameter}.`);
      return gradient;
    });
  }

  /** The bytes of an `.onnx` file. */
  serialize(): Uint8Array {
    const { nodes: node, inputs: input, outputs: output } = this;
    const graph = { name: 'encoder', node, input, output, initializer: [...this.constants.values()] };
    const model = { irVersion: 8, producerName: 'beliefspace', opsetImport: [{ version: OPSET }], graph };
    return onnx.ModelProto.encode(model).finish();
  }
}
