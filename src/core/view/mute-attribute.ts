/** The page may import only from this folder. */
export { muteAttributeOf } from '../review/mute-attribute';
